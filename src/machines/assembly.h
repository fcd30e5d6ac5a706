// A machine's list of parts, and the ways to add to it.
#pragma once

#include "base/array.h"
#include "physics/world.h"
#include "recording/recording.h"

typedef struct {
    MB_ARRAY(mb_part) parts;
    MB_ARRAY(mb_drive) drives;
    MB_ARRAY(mb_beam) beams;
    MB_ARRAY(mb_landmark) landmarks;
    mb_part discarded;  // stands in for a part that there was no memory for
    bool out_of_memory; // mb_start_world checks it
} mb_assembly;

#define MB_WORLD_FRAME ((mb_pose){0, MB_NO_ROTATION})

void mb_assembly_destroy(mb_assembly *assembly);
// Each returns the index by which parts and the world's view know it.
int mb_add_drive(mb_assembly *assembly, mb_drive drive);
int mb_add_beam(mb_assembly *assembly, mb_beam beam);
// The camera visits landmarks in the order that they are added.
void mb_add_landmark(mb_assembly *assembly, const char *name, mb_vec3 low, mb_vec3 high);

// A frame whose z axis runs `along`, with its x axis as near to `toward` as it can be.
mb_pose mb_frame(mb_vec3 origin, mb_vec3 along, mb_vec3 toward);

// Each returns its part, which is valid until the next is added.
mb_part *mb_add_part(mb_assembly *assembly, mb_part part);
// Between two opposite corners, given in the frame.
mb_part *mb_add_box(mb_assembly *assembly, mb_material material, mb_pose frame, mb_vec3 corner,
                    mb_vec3 opposite);
// A flat sheet whose face runs between two points and `half_width` to each side of them. Its
// thickness lies behind the face, away from `facing`.
mb_part *mb_add_panel(mb_assembly *assembly, mb_material material, mb_vec3 from, mb_vec3 to,
                      mb_vec3 facing, float half_width, float thickness);
mb_part *mb_add_rod(mb_assembly *assembly, mb_material material, mb_vec3 from, mb_vec3 to,
                    float radius);
// The wall is centred toward `wall_side`, which matters once the tube is given a slot.
mb_part *mb_add_tube(mb_assembly *assembly, mb_material material, mb_vec3 from, mb_vec3 to,
                     mb_vec3 wall_side, float bore, float wall);

// A corner or an end of a pipe's centre line.
typedef struct {
    mb_vec3 point;
    mb_vec3 slot_side; // of the straight that follows; zero for a closed one
    float bend_radius; // of the elbow that rounds the corner
    bool slotted_bend; // that elbow is open on its inside
} mb_pipe_point;

typedef struct {
    mb_material material;
    float bore, wall, half_slot;
} mb_pipe_style;

// Tubes joined by elbows, flush all the way.
void mb_add_pipe(mb_assembly *assembly, mb_pipe_style style, const mb_pipe_point *points,
                 int count);
// How far before a corner its elbow begins.
float mb_bend_setback(mb_vec3 before, mb_vec3 corner, mb_vec3 after, float bend_radius);
