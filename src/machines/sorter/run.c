#include "machines/sorter/run.h"

#include <stdlib.h>
#include <string.h>

#include "machines/sorter/stock.h"
#include "machines/start.h"

#define JITTER 0.002f // m
#define SETTLE_SECONDS 0.5

static int first_marble(const mb_sorter_run *run, int group)
{
    return run->machine.groups[group].at.first_lane * run->machine.layout.rows;
}

static int marbles_in(const mb_sorter_run *run, int group)
{
    return run->machine.groups[group].at.lanes * run->machine.layout.rows;
}

// Each chamber gets exactly the colours that its own lanes need.
static void choose_colors(mb_sorter_run *run, const mb_mosaic *target, mb_random *random)
{
    mb_list_columns(target, run->columns);
    memcpy(run->colors, run->columns, (size_t)run->cast.marble_count);
    for (int group = 0; group < run->machine.layout.groups; group++)
        mb_shuffle_colors(run->colors + first_marble(run, group), marbles_in(run, group), random);
}

static mb_vec3 chamber_point(const void *context, int marble)
{
    const mb_sorter_run *run = context;
    int group = run->groups[marble];
    return mb_lattice_point(&run->machine.groups[group].at, marble - first_marble(run, group));
}

bool mb_sorter_check(const mb_bake_options *options, mb_error *error)
{
    int lanes = options->target->lanes, rows = options->target->rows;
    if (lanes < 1 || lanes > MB_SORTER_MAX_LANES || rows < 1 || rows > MB_SORTER_MAX_ROWS)
        return mb_fail(error, MB_BAD_INPUT, "a sorter cannot have %d lanes and %d rows", lanes,
                       rows);
    return mb_sorter_check_groups(lanes, options->groups, error);
}

bool mb_sorter_run_create(mb_sorter_run *run, const mb_bake_options *options, mb_error *error)
{
    const mb_mosaic *target = options->target;
    *run = (mb_sorter_run){0};
    if (!mb_sorter_check(options, error) ||
        !mb_sorter_machine_create(&run->machine, target->lanes, target->rows, options->groups,
                                  error))
        return false;
    const mb_assembly *assembly = &run->machine.assembly;
    size_t marbles = (size_t)target->lanes * (size_t)target->rows;
    run->controllers = calloc((size_t)options->groups, sizeof *run->controllers);
    run->columns = malloc(marbles);
    run->colors = malloc(marbles);
    run->groups = malloc(marbles * sizeof *run->groups);
    run->read_at = malloc(marbles * sizeof *run->read_at);
    run->speeds = calloc((size_t)assembly->drives.count, sizeof *run->speeds);
    run->leds = calloc((size_t)target->lanes, sizeof *run->leds);
    if (!run->controllers || !run->columns || !run->colors || !run->groups || !run->read_at ||
        !run->speeds || !run->leds)
        return mb_out_of_memory(error);
    memset(run->read_at, -1, marbles * sizeof *run->read_at);
    run->cast = mb_assembly_cast(assembly, (int)marbles, MB_RADIUS);
    run->cast.led_count = target->lanes;
    run->cast.palette = target->palette;
    run->cast.marble_colors = run->colors;

    mb_random random = {mb_mix(options->seed)};
    choose_colors(run, target, &random);
    for (int group = 0; group < options->groups; group++) {
        for (int i = 0; i < marbles_in(run, group); i++)
            run->groups[first_marble(run, group) + i] = group;
        run->controllers[group] =
            mb_make_controller(run->machine.groups[group].at.lanes, target->rows,
                               run->columns + first_marble(run, group));
    }
    mb_start start = {chamber_point,   run, JITTER, run->groups, mb_sorter_surfaces,
                      options->workers};
    run->world = mb_start_world(assembly, &run->cast, start, &random, error);
    return run->world != NULL;
}

void mb_sorter_run_destroy(mb_sorter_run *run)
{
    mb_world_destroy(run->world);
    mb_sorter_machine_destroy(&run->machine);
    free(run->controllers);
    free(run->columns);
    free(run->colors);
    free(run->groups);
    free(run->read_at);
    free(run->speeds);
    free(run->leds);
}

// Returns the marble at the colour sensor, or -1.
static int read_sensors(const mb_sorter_run *run, const mb_group *group, mb_readings *readings)
{
    mb_world_view view = mb_world_look(run->world);
    *readings = (mb_readings){.time = view.time,
                              .positions = view.drives + group->first_drive,
                              .stalled = view.stalled + group->first_drive};
    const int *in_beams = view.in_beams + group->first_beam;
    for (int beam = 0; beam < MB_BEAM_COUNT(group->at.lanes); beam++)
        readings->broken[beam] = in_beams[beam] >= 0;
    int at_sensor = in_beams[MB_BEAM_COLOR];
    readings->color = at_sensor >= 0 ? run->colors[at_sensor] : -1;
    return at_sensor;
}

void mb_sorter_control(mb_sorter_run *run)
{
    for (int index = 0; index < run->machine.layout.groups; index++) {
        const mb_group *group = &run->machine.groups[index];
        mb_controller *controller = &run->controllers[index];
        mb_readings readings;
        int at_sensor = read_sensors(run, group, &readings);
        int placed_before = controller->placed;
        mb_control(controller, &readings, run->speeds + group->first_drive);
        run->placed += controller->placed - placed_before;

        // Searching a full chamber for a rare colour is progress; going round it again is not.
        bool new_offer = at_sensor >= 0 && run->read_at[at_sensor] != controller->placed;
        if (new_offer)
            run->read_at[at_sensor] = controller->placed;
        if (new_offer || controller->placed > placed_before)
            run->last_progress = readings.time;

        for (int lane = 0; lane < group->at.lanes; lane++) {
            int wanted = mb_wanted_color(controller, lane);
            run->leds[group->at.first_lane + lane] =
                wanted < 0 ? (mb_color){0} : run->cast.palette.colors[wanted];
        }
    }
}

double mb_closing_seconds(const mb_layout *layout)
{
    // The last marble may have a whole lane to fall.
    return sqrt(2.0 * layout->first_hole_y / MB_GRAVITY) + SETTLE_SECONDS;
}

bool mb_sorter_has_finished(const mb_sorter_run *run)
{
    return run->placed >= run->cast.marble_count &&
           mb_world_look(run->world).time - run->last_progress >=
               mb_closing_seconds(&run->machine.layout);
}

bool mb_sorter_has_stalled(const mb_sorter_run *run)
{
    return mb_world_look(run->world).time - run->last_progress >= MB_STALL_SECONDS;
}
