#include "machines/assembly.h"

#include <stdio.h>
#include <stdlib.h>

void mb_assembly_destroy(mb_assembly *assembly)
{
    free(assembly->parts.items);
    free(assembly->drives.items);
    free(assembly->beams.items);
    free(assembly->landmarks.items);
}

int mb_add_drive(mb_assembly *assembly, mb_drive drive)
{
    assembly->out_of_memory |= !mb_push(&assembly->drives, drive);
    return assembly->drives.count - 1;
}

int mb_add_beam(mb_assembly *assembly, mb_beam beam)
{
    assembly->out_of_memory |= !mb_push(&assembly->beams, beam);
    return assembly->beams.count - 1;
}

void mb_add_landmark(mb_assembly *assembly, const char *name, mb_vec3 low, mb_vec3 high)
{
    mb_landmark landmark = {.bounds = {mb_min3(low, high), mb_max3(low, high)}};
    (void)snprintf(landmark.name, sizeof landmark.name, "%s", name);
    assembly->out_of_memory |= !mb_push(&assembly->landmarks, landmark);
}

mb_pose mb_frame(mb_vec3 origin, mb_vec3 along, mb_vec3 toward)
{
    mb_vec3 z = mb_normalize(along);
    mb_vec3 y = mb_normalize(mb_cross(z, toward));
    mb_vec3 x = mb_cross(y, z);
    // Each row is the rotation times one of its own components; the longest is the most exact.
    const mb_quat rows[] = {{1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y},
                            {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                            {z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
                            {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}};
    int best = 0;
    for (int i = 1; i < 4; i++)
        best = rows[i][i] > rows[best][best] ? i : best;
    return (mb_pose){origin, mb_quat_normalize(rows[best])};
}

mb_part *mb_add_part(mb_assembly *assembly, mb_part part)
{
    if (mb_push(&assembly->parts, part))
        return &assembly->parts.items[assembly->parts.count - 1];
    assembly->out_of_memory = true;
    return &assembly->discarded;
}

mb_part *mb_add_box(mb_assembly *assembly, mb_material material, mb_pose frame, mb_vec3 corner,
                    mb_vec3 opposite)
{
    return mb_add_part(
        assembly, (mb_part){.shape = MB_BOX,
                            .material = material,
                            .pose = {mb_to_world(frame, (corner + opposite) / 2), frame.rotation},
                            .half_size = mb_max3(opposite - corner, corner - opposite) / 2});
}

mb_part *mb_add_panel(mb_assembly *assembly, mb_material material, mb_vec3 from, mb_vec3 to,
                      mb_vec3 facing, float half_width, float thickness)
{
    return mb_add_box(assembly, material, mb_frame(from, to - from, facing),
                      MB_VEC3(-thickness, -half_width, 0),
                      MB_VEC3(0, half_width, mb_length(to - from)));
}

mb_part *mb_add_tube(mb_assembly *assembly, mb_material material, mb_vec3 from, mb_vec3 to,
                     mb_vec3 wall_side, float bore, float wall)
{
    mb_vec3 along = to - from;
    if (mb_dot(wall_side, wall_side) == 0)
        wall_side = fabsf(mb_normalize(along).y) < 0.9f ? -MB_Y : MB_X;
    return mb_add_part(assembly, (mb_part){.shape = MB_TUBE,
                                           .material = material,
                                           .pose = mb_frame((from + to) / 2, along, wall_side),
                                           .radius = bore,
                                           .wall = wall,
                                           .half_length = mb_length(along) / 2});
}

mb_part *mb_add_rod(mb_assembly *assembly, mb_material material, mb_vec3 from, mb_vec3 to,
                    float radius)
{
    mb_part *rod = mb_add_tube(assembly, material, from, to, 0, radius, 0);
    rod->shape = MB_CYLINDER;
    return rod;
}

float mb_bend_setback(mb_vec3 before, mb_vec3 corner, mb_vec3 after, float bend_radius)
{
    mb_vec3 in = mb_normalize(corner - before), out = mb_normalize(after - corner);
    return bend_radius * mb_length(out - in) / mb_length(out + in);
}

// Rounds the corner at `at[0]`. Returns the elbow's setback.
static float add_elbow(mb_assembly *assembly, mb_pipe_style style, const mb_pipe_point *at)
{
    mb_vec3 in = mb_normalize(at->point - at[-1].point),
            out = mb_normalize(at[1].point - at->point);
    float setback = mb_bend_setback(at[-1].point, at->point, at[1].point, at->bend_radius);
    mb_vec3 inward = mb_normalize(out - in);
    mb_vec3 center =
        at->point + inward * sqrtf(setback * setback + at->bend_radius * at->bend_radius);
    mb_add_part(assembly, (mb_part){.shape = MB_ELBOW,
                                    .material = style.material,
                                    .pose = mb_frame(center, mb_cross(in, out), -inward),
                                    .radius = style.bore,
                                    .wall = style.wall,
                                    .half_slot = at->slotted_bend ? style.half_slot : 0,
                                    .bend_radius = at->bend_radius,
                                    .half_bend = (float)mb_atan2(setback, at->bend_radius)});
    return setback;
}

void mb_add_pipe(mb_assembly *assembly, mb_pipe_style style, const mb_pipe_point *points, int count)
{
    float start_setback = 0;
    for (int i = 1; i < count; i++) {
        const mb_pipe_point *from = &points[i - 1], *to = &points[i];
        float end_setback = i + 1 < count ? add_elbow(assembly, style, to) : 0;
        mb_vec3 along = mb_normalize(to->point - from->point);
        mb_part *tube =
            mb_add_tube(assembly, style.material, from->point + along * start_setback,
                        to->point - along * end_setback, -from->slot_side, style.bore, style.wall);
        tube->half_slot = mb_length(from->slot_side) > 0 ? style.half_slot : 0;
        start_setback = end_setback;
    }
}
