#include <math.h>

#include "derby/board/traps.h"
#include "derby/kernel/race.h"
#include "fuzzing.h"

enum {
    TALLEST_SURVEYED = 4, // the search for traps takes a millisecond for each unit of height
    STEPS = 150,
};

static void require_inside(const mb_module *module, mb_point point)
{
    require(point.x >= 0 && point.x <= MB_BOARD_WIDTH);
    require(point.y >= MB_MODULE_MARGIN && point.y <= module->height - MB_MODULE_MARGIN);
}

static void require_raceable(const mb_library *library)
{
    mb_error error;
    mb_race *race = mb_race_create(library, (mb_race_setup){.seed = library->hash}, &error);
    require_ok(race, error);
    for (int step = 0; step < STEPS; step++)
        mb_race_step(race);
    mb_disc discs[MB_RACE_DEFAULT_MARBLES];
    mb_race_discs(race, discs);
    for (int i = 0; i < MB_COUNT(discs); i++)
        require(discs[i].gone || (isfinite(discs[i].x) && isfinite(discs[i].y)));
    mb_race_destroy(race);
}

static void use(const mb_library *library)
{
    accepted_inputs++;
    const mb_module *module = library->modules.items;
    require(module->segment_count >= 1 && module->segment_count <= MB_MAX_MODULE_SEGMENTS);
    for (int i = 0; i < module->segment_count; i++) {
        const mb_segment *segment = &library->segments.items[i];
        require_inside(module, segment->a);
        require_inside(module, segment->b);
        require(segment->a.x != segment->b.x || segment->a.y != segment->b.y);
    }
    require_raceable(library);
    mb_error error;
    if (module->height <= TALLEST_SURVEYED && !mb_find_traps(library, module, &error))
        require_refusal(&error, "fuzz.module:");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = text_of(data, size);
    mb_error error;
    mb_library *library = mb_library_create(&(mb_module_text){"fuzz.module", text}, 1, &error);
    if (library)
        use(library);
    else
        require_refusal(&error, "fuzz.module:");
    mb_library_destroy(library);
    return 0;
}
