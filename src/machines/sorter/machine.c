#include "machines/sorter/machine.h"

#include <stdlib.h>

// Restitution is low throughout: it stands for what a real cabinet and its padding absorb.
const mb_surface mb_sorter_surfaces[MB_MATERIAL_COUNT] = {
    [MB_MARBLE] = {.friction = 0.12f, .restitution = 0.3f, .rolling_resistance = 0.004f},
    [MB_GLASS] = {.friction = 0.15f, .restitution = 0.3f, .rolling_resistance = 0.004f},
    [MB_BRASS] = {.friction = 0.1f, .restitution = 0.15f, .rolling_resistance = 0.004f},
    [MB_COPPER] = {.friction = 0.15f, .restitution = 0.2f, .rolling_resistance = 0.004f},
    [MB_STEEL] = {.friction = 0.05f, .restitution = 0.3f, .rolling_resistance = 0.004f},
    [MB_WALNUT] = {.friction = 0.2f, .restitution = 0.2f, .rolling_resistance = 0.02f},
    [MB_RUBBER] = {.friction = 0.9f, .restitution = 0.1f, .rolling_resistance = 0.01f, .hertz = 70},
};

mb_motion mb_fit_motor(mb_site site, int motor, mb_drive drive, mb_motion_kind kind, mb_vec3 axis)
{
    int index = site.group->first_drive + motor;
    if (!site.assembly->out_of_memory)
        site.assembly->drives.items[index] = drive;
    return (mb_motion){.kind = kind, .drive = index, .axis = axis, .gear = 1};
}

mb_motion mb_fit_vibrator(mb_site site)
{
    return mb_fit_motor(site, MB_MOTOR_VIBRATOR, (mb_drive){.stall_force = MB_USUAL_STALL_FORCE},
                        MB_CRANK, MB_Y * MB_VIBRATION);
}

void mb_fit_beam(mb_site site, int beam, mb_beam place)
{
    if (!site.assembly->out_of_memory)
        site.assembly->beams.items[site.group->first_beam + beam] = place;
}

void mb_add_collar(mb_site site, mb_vec3 center, mb_vec3 along, float length)
{
    mb_vec3 half = mb_normalize(along) * (length / 2);
    mb_add_tube(site.assembly, MB_BRASS, center - half, center + half, 0,
                MB_BORE + MB_PIPE_WALL + 0.0005f, 0.006f)
        ->trim = true;
}

static void build_group(mb_sorter_machine *machine, int index)
{
    mb_group *group = &machine->groups[index];
    group->at = mb_make_group_layout(&machine->layout, index);
    group->first_drive = machine->assembly.drives.count;
    for (int i = 0; i < MB_MOTOR_COUNT(group->at.lanes); i++)
        mb_add_drive(&machine->assembly, (mb_drive){0});
    group->first_beam = machine->assembly.beams.count;
    for (int i = 0; i < MB_BEAM_COUNT(group->at.lanes); i++)
        mb_add_beam(&machine->assembly, (mb_beam){0});
    mb_site site = {&machine->layout, &group->at, &machine->assembly, group};
    if (machine->layout.wheels) {
        mb_build_sorting_wheel(site);
    } else {
        mb_build_hopper(site);
        mb_build_vane_feeder(site);
        mb_build_feed_tube(site);
        mb_build_escapement(site);
        mb_build_rail(site);
    }
    mb_build_riser(site);
}

static void mark_around(mb_assembly *assembly, const char *name, mb_vec3 from, mb_vec3 to,
                        float margin)
{
    mb_add_landmark(assembly, name, mb_min3(from, to) - margin, mb_max3(from, to) + margin);
}

static void mark_beam(mb_assembly *assembly, const char *name, int index, float margin)
{
    if (!assembly->out_of_memory)
        mark_around(assembly, name, assembly->beams.items[index].from,
                    assembly->beams.items[index].to, margin);
}

static void mark_wheel(mb_assembly *assembly, const mb_group *group)
{
    const mb_group_layout *at = &group->at;
    mark_around(assembly, "wheel", at->rotor, at->rotor, MB_WHEEL_RADIUS);
    mark_beam(assembly, "sensor", group->first_beam + MB_BEAM_COLOR, MB_DIAMETER);
    mark_around(assembly, "trapdoor", at->first_hole, at->first_hole - MB_Y * MB_DIAMETER,
                MB_DIAMETER);
}

static void mark_rail(const mb_layout *layout, mb_assembly *assembly, const mb_group *group)
{
    const mb_group_layout *at = &group->at;
    mb_vec3 half_pocket = MB_X * (layout->pocket_length / 2 - MB_ROTOR_RADIUS);
    mb_vec3 rail_end = mb_rail_point(layout, at, at->lanes - 1, 0) + MB_Y * MB_RADIUS;
    mark_around(assembly, "feeder", at->rotor - half_pocket, at->rotor + half_pocket,
                MB_ROTOR_RADIUS);
    mark_beam(assembly, "trough", group->first_beam + MB_BEAM_TROUGH, MB_BORE);
    mark_around(assembly, "elbow", at->drop_head, at->drop_head, MB_RUN_BEND / 2);
    mark_around(assembly, "escapement", at->seat, at->seat + MB_Y * MB_DIAMETER, MB_DIAMETER);
    mark_beam(assembly, "sensor", group->first_beam + MB_BEAM_COLOR, MB_BORE);
    mark_around(assembly, "rail", at->first_hole + MB_Y * MB_RADIUS, rail_end, MB_DIAMETER);
}

// Along the way of the middle group's marbles, in the order that the camera visits them.
static void leave_landmarks(mb_sorter_machine *machine)
{
    const mb_group *group = &machine->groups[machine->layout.groups / 2];
    mark_around(&machine->assembly, "hopper", group->at.chamber.low, group->at.chamber.high, 0);
    if (machine->layout.wheels)
        mark_wheel(&machine->assembly, group);
    else
        mark_rail(&machine->layout, &machine->assembly, group);
}

bool mb_sorter_machine_create(mb_sorter_machine *machine, int lanes, int rows, int groups,
                              mb_error *error)
{
    *machine = (mb_sorter_machine){.layout = mb_make_layout(lanes, rows, groups),
                                   .groups = calloc((size_t)groups, sizeof(mb_group))};
    if (!machine->groups)
        return mb_out_of_memory(error);
    for (int group = 0; group < groups; group++)
        build_group(machine, group);
    if (machine->layout.wheels)
        mb_build_wheel_case(&machine->layout, &machine->assembly);
    mb_build_lanes(&machine->layout, &machine->assembly);
    mb_build_cabinet(&machine->layout, &machine->assembly);
    leave_landmarks(machine);
    return !machine->assembly.out_of_memory || mb_out_of_memory(error);
}

void mb_sorter_machine_destroy(mb_sorter_machine *machine)
{
    mb_assembly_destroy(&machine->assembly);
    free(machine->groups);
}
