// Says what each lane wants, and where each unplaced marble is.
#include <stdio.h>
#include <stdlib.h>

#include "machines/sorter/run.h"

static const char *place_at_wheel(const mb_group_layout *at, mb_vec3 position)
{
    if (position.z < (position.y > at->rotor.y ? at->chamber.low.z : at->outlet.z))
        return "in the reject pipe or riser";
    if (mb_length((position - at->rotor) * MB_VEC3(0, 1, 1)) < MB_WHEEL_RADIUS)
        return "in the wheel";
    if (position.y > at->rotor.y)
        return "in the hopper";
    return position.z < -MB_HALF_HOLE ? "on the spillway" : "in a chute";
}

static const char *place_name(const mb_layout *layout, const mb_group_layout *at, mb_vec3 position)
{
    if (position.y < 0 || position.z < MB_BACK_WALL_Z)
        return "outside the machine";
    if (layout->wheels)
        return place_at_wheel(at, position);
    if (position.z < at->chamber.low.z - MB_RADIUS && position.z < at->first_hole.z - 0.2f)
        return "in the reject pipe or riser";
    if (mb_length((position - at->rotor) * MB_VEC3(0, 1, 1)) < MB_ROTOR_RADIUS)
        return "in the feeder";
    if (position.y > at->rotor.y)
        return "in the hopper";
    if (position.y > at->drop_head.y - MB_RUN_BEND)
        return position.x > at->trough_foot.x ? "in the trough" : "in the run or elbow";
    if (position.y > at->seat.y)
        return "in the drop";
    if (position.x < at->first_hole.x - MB_LANE_PITCH / 2)
        return "on the ramp";
    return position.y > mb_rail_point(layout, at, at->lanes, 0).y ? "on the rail" : "in a chute";
}

static void print_color(FILE *text, const mb_sorter_run *run, int index)
{
    mb_color color = run->cast.palette.colors[index];
    (void)fprintf(text, "#%02x%02x%02x", color.r, color.g, color.b);
}

static void describe_group(FILE *text, const mb_sorter_run *run, int group)
{
    const mb_layout *layout = &run->machine.layout;
    const mb_group_layout *at = &run->machine.groups[group].at;
    for (int lane = 0; lane < at->lanes; lane++) {
        const mb_lane_control *state = &run->controllers[group].lanes[lane];
        (void)fprintf(text, "\nlane %d has %d of %d and wants ", at->first_lane + lane,
                      state->placed, layout->rows);
        if (state->placed < layout->rows)
            print_color(text, run, state->colors[state->placed]);
        else
            (void)fputs("nothing", text);
    }
    const mb_vec3 *positions = mb_world_look(run->world).positions;
    for (int i = 0; i < at->lanes * layout->rows; i++) {
        int marble = at->first_lane * layout->rows + i;
        mb_vec3 p = positions[marble];
        if (mb_lane_at(layout, p) >= 0)
            continue;
        (void)fprintf(text, "\n  marble %d, ", marble);
        print_color(text, run, run->colors[marble]);
        (void)fprintf(text, ", is %s at (%.3f, %.3f, %.3f)", place_name(layout, at, p), p.x, p.y,
                      p.z);
    }
}

mb_bounds mb_stall_place(const mb_sorter_run *run)
{
    const mb_vec3 *positions = mb_world_look(run->world).positions;
    mb_vec3 lowest = MB_Y * run->machine.groups[0].at.chamber.high.y;
    for (int marble = 0; marble < run->cast.marble_count; marble++)
        if (mb_lane_at(&run->machine.layout, positions[marble]) < 0 &&
            positions[marble].y < lowest.y)
            lowest = positions[marble];
    return mb_around_marble(lowest, MB_RADIUS);
}

char *mb_describe_stall(const mb_sorter_run *run)
{
    char *report = NULL;
    size_t size = 0;
    FILE *text = open_memstream(&report, &size);
    if (!text)
        return NULL;
    (void)fprintf(text, "no progress since %.1f s, with %d of %d marbles placed",
                  run->last_progress, run->placed, run->cast.marble_count);
    for (int group = 0; group < run->machine.layout.groups; group++)
        describe_group(text, run, group);
    if (fclose(text) == 0)
        return report;
    free(report);
    return NULL;
}
