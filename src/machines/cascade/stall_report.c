// Says where the marbles are that have not reached the bin.
#include <stdio.h>
#include <stdlib.h>

#include "machines/cascade/run.h"

enum {
    MOST_LISTED = 20 // marbles
};

static const char *place_name(const mb_cascade_layout *layout, mb_vec3 position)
{
    if (position.y < 0 || fabsf(position.x) > layout->half_width ||
        fabsf(position.z) > MB_CASCADE_HALF_DEPTH)
        return "outside the machine";
    return position.y > mb_bay_point(layout, 0, 0.5f).y ? "in the hopper" : "among the pegs";
}

char *mb_describe_cascade_stall(const mb_cascade_run *run)
{
    const mb_vec3 *positions = mb_world_look(run->world).positions;
    char *report = NULL;
    size_t size = 0;
    FILE *text = open_memstream(&report, &size);
    if (!text)
        return NULL;
    int missing = run->cast.marble_count - run->landed;
    (void)fprintf(text, "no progress since %.1f s, with %d of %d marbles in the bin%s",
                  run->last_progress, run->landed, run->cast.marble_count,
                  missing ? "" : " but not at rest");
    for (int marble = 0, listed = 0; marble < run->cast.marble_count && listed < MOST_LISTED;
         marble++) {
        mb_vec3 p = positions[marble];
        if (mb_is_in_bin(&run->layout, p))
            continue;
        (void)fprintf(text, "\n  marble %d is %s at (%.3f, %.3f, %.3f)", marble,
                      place_name(&run->layout, p), p.x, p.y, p.z);
        listed++;
    }
    if (missing > MOST_LISTED)
        (void)fprintf(text, "\n  and %d more", missing - MOST_LISTED);
    if (fclose(text) == 0)
        return report;
    free(report);
    return NULL;
}

mb_bounds mb_cascade_stall_place(const mb_cascade_run *run)
{
    const mb_vec3 *positions = mb_world_look(run->world).positions;
    mb_vec3 lowest = MB_Y * run->layout.top;
    for (int marble = 0; marble < run->cast.marble_count; marble++)
        if (!mb_is_in_bin(&run->layout, positions[marble]) && positions[marble].y < lowest.y)
            lowest = positions[marble];
    return mb_around_marble(lowest, MB_CASCADE_RADIUS);
}
