// The sorter's hardware: its parts, and where each group's sensors and motors are.
#pragma once

#include "machines/assembly.h"
#include "machines/sorter/layout.h"
#include "machines/sorter/wiring.h"

typedef struct {
    mb_group_layout at;
    int first_beam, first_drive; // in the assembly; the rest follow in the order of wiring.h
} mb_group;

typedef struct {
    mb_layout layout;
    mb_assembly assembly;
    mb_group *groups;
} mb_sorter_machine;

extern const mb_surface mb_sorter_surfaces[MB_MATERIAL_COUNT];

bool mb_sorter_machine_create(mb_sorter_machine *machine, int lanes, int rows, int groups,
                              mb_error *error);
void mb_sorter_machine_destroy(mb_sorter_machine *machine);

// What each mechanism of a group is built with.
typedef struct {
    const mb_layout *layout;
    const mb_group_layout *at;
    mb_assembly *assembly;
    const mb_group *group;
} mb_site;

void mb_build_hopper(mb_site site);
void mb_build_vane_feeder(mb_site site);
void mb_build_feed_tube(mb_site site);
void mb_build_escapement(mb_site site);
void mb_build_rail(mb_site site);
void mb_build_sorting_wheel(mb_site site);
void mb_build_riser(mb_site site);
// Returns the beam under it, which a marble breaks once it is clear of the shutter.
mb_beam mb_build_gate(mb_site site, int motor, mb_vec3 hole);
// What all the sorting wheels share.
void mb_build_wheel_case(const mb_layout *layout, mb_assembly *assembly);
void mb_build_lanes(const mb_layout *layout, mb_assembly *assembly);
// Encloses whatever has been built.
void mb_build_cabinet(const mb_layout *layout, mb_assembly *assembly);

// Sets up one of the group's motors, and returns a motion that follows it.
mb_motion mb_fit_motor(mb_site site, int motor, mb_drive drive, mb_motion_kind kind, mb_vec3 axis);
mb_motion mb_fit_vibrator(mb_site site);
void mb_fit_beam(mb_site site, int beam, mb_beam place);
// A brass band around a pipe.
void mb_add_collar(mb_site site, mb_vec3 center, mb_vec3 along, float length);

// Of the level sensor, above the escapement.
#define MB_LEVEL_HEIGHT (MB_DIAMETER * (MB_QUEUE_MARBLES - 0.5f))
#define MB_GLASS_PIPE(slot) ((mb_pipe_style){MB_GLASS, MB_BORE, MB_PIPE_WALL, (slot)})

static inline mb_beam mb_beam_across(mb_vec3 center, mb_vec3 direction)
{
    return (mb_beam){center - direction * MB_BORE, center + direction * MB_BORE};
}

// Level, and square to the rail.
static inline mb_vec3 mb_rail_across(const mb_layout *layout)
{
    return mb_cross(layout->heading, MB_Y);
}
