#include "render/primitive.h"

#include "base/random.h"
#include "render/kernel/maths.h"
#include "render/looks.h"

// A piece this short strays from its elbow by a five-hundredth of the bend's radius.
#define ELBOW_PIECE_ANGLE MB_DEGREES(7.5)

static bool same(vec4 a, vec4 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w;
}

// How far it reaches from its centre.
static float arm(const Primitive *primitive)
{
    return primitive->shape == SHAPE_SPHERE ? primitive->size.x
                                            : length(mb_primitive_half_sizes(primitive));
}

// How far turning can move a point of it between the middle of the exposure and one end.
static float swing(const Primitive *primitive, int end)
{
    return 2 * arm(primitive) * length(primitive->turn[end].xyz);
}

static void place(Primitive *primitive, mb_sweep sweep)
{
    mb_pose middle = sweep.middle;
    primitive->center = extend(middle.position, 0);
    primitive->to_local[0] = extend(mb_unrotate(middle.rotation, MB_X), 0);
    primitive->to_local[1] = extend(mb_unrotate(middle.rotation, MB_Y), 0);
    primitive->to_local[2] = extend(mb_unrotate(middle.rotation, MB_Z), 0);
    for (int end = 0; end < 2; end++) {
        mb_pose pose = end ? sweep.closing : sweep.opening;
        primitive->shift[end] = extend(pose.position - middle.position, 0);
        if (!same(primitive->shift[end], splat4(0)))
            primitive->flags |= FLAG_SHIFTING;
        primitive->turn[end] = MB_NO_ROTATION;
        if (!same(pose.rotation, middle.rotation)) {
            mb_quat undo = mb_quat_mul(middle.rotation, pose.rotation * vec4(-1, -1, -1, 1));
            primitive->turn[end] = undo.w < 0 ? -undo : undo;
            primitive->flags |= FLAG_TURNING;
        }
    }
    primitive->center.w = max(length(primitive->shift[0].xyz) + length(primitive->shift[1].xyz),
                              swing(primitive, 0) + swing(primitive, 1));
}

Primitive mb_marble_primitive(float radius, mb_color color, int pattern, mb_sweep sweep)
{
    Primitive marble = {
        .shape = SHAPE_SPHERE,
        .finish = FINISH_MARBLE,
        .size = {radius, 0, 0, 0},
        .color = extend(mb_core_color(color), 0),
    };
    mb_random random = {pattern};
    for (int i = 0; i < 4; i++)
        marble.detail[i] = mb_random_between(&random, 0, 1);
    place(&marble, sweep);
    return marble;
}

// A belt's surface, and a round part that spins on its own axis, move without looking different.
static bool looks_fixed(const mb_part *part)
{
    const mb_motion *motion = &part->motion;
    if (motion->kind != MB_SPIN)
        return motion->kind == MB_FIXED || motion->kind == MB_BELT;
    bool round = part->shape == MB_CYLINDER || (part->shape == MB_TUBE && part->half_slot == 0);
    return round && part->material != MB_WALNUT &&
           length(cross(motion->axis, mb_rotate(part->pose.rotation, MB_Z))) < 1e-4f &&
           length(cross(motion->axis, part->pose.position - motion->pivot)) < 1e-4f;
}

static mb_pose compose(mb_pose outer, mb_pose inner)
{
    return (mb_pose){mb_to_world(outer, inner.position),
                     mb_quat_mul(outer.rotation, inner.rotation)};
}

static bool add_elbow(mb_primitives *list, const mb_part *part, Primitive tube, mb_sweep sweep)
{
    int count = max((int)ceilf(2 * part->half_bend / ELBOW_PIECE_ANGLE), 1);
    float half_angle = part->half_bend / count;
    tube.size.w = tanf(half_angle);
    tube.size.z = part->bend_radius * tube.size.w;
    mb_quat z_along_bend = mb_quat_about(MB_X, -MB_PI / 2);
    for (int i = 0; i < count; i++) {
        mb_quat turn = mb_quat_about(MB_Z, (2 * i + 1) * half_angle - part->half_bend);
        mb_pose at = {mb_rotate(turn, MB_X * part->bend_radius), mb_quat_mul(turn, z_along_bend)};
        Primitive piece = tube;
        piece.flags |= (i > 0 ? FLAG_JOINED_LOW : 0) | (i < count - 1 ? FLAG_JOINED_HIGH : 0);
        place(&piece, (mb_sweep){compose(sweep.opening, at), compose(sweep.middle, at),
                                 compose(sweep.closing, at)});
        if (!mb_push(list, piece))
            return false;
    }
    return true;
}

bool mb_add_part_primitives(mb_primitives *list, const mb_part *part, mb_sweep sweep)
{
    mb_look look = mb_material_look(part->material);
    Primitive primitive = {
        .shape = part->shape == MB_BOX ? SHAPE_BOX : SHAPE_TUBE,
        .finish = look.finish,
        .color = extend(look.color, look.roughness),
    };
    if (looks_fixed(part)) {
        primitive.flags |= FLAG_FIXED;
        sweep = (mb_sweep){part->pose, part->pose, part->pose};
    }
    if (part->shape == MB_BOX) {
        primitive.size = extend(part->half_size, 0);
    } else if (part->shape == MB_CYLINDER) {
        primitive.size = vec4(part->radius, 0, part->half_length, 0);
    } else {
        primitive.size = vec4(part->radius + part->wall, part->radius, part->half_length, 0);
        primitive.detail = vec4(sinf(part->half_slot), cosf(part->half_slot), 0, 0);
        primitive.flags |= part->half_slot > 0 ? FLAG_SLOTTED : 0;
    }
    if (part->shape == MB_ELBOW)
        return add_elbow(list, part, primitive, sweep);
    place(&primitive, sweep);
    return mb_push(list, primitive);
}

vec3 mb_primitive_axis(const Primitive *primitive, int axis)
{
    const vec4 *columns = primitive->to_local;
    return vec3(columns[0][axis], columns[1][axis], columns[2][axis]);
}

vec3 mb_primitive_half_sizes(const Primitive *primitive)
{
    vec4 size = primitive->size;
    if (primitive->shape == SHAPE_TUBE)
        return vec3(size.x, size.x, size.z + size.w * size.x);
    return primitive->shape == SHAPE_BOX ? size.xyz : size.xxx;
}

// The same along each of its own axes, to first order; the second is added on every side.
static vec3 swings(const Primitive *primitive, int end)
{
    vec3 turn = primitive->turn[end].xyz, size = mb_primitive_half_sizes(primitive), about;
    for (int axis = 0; axis < 3; axis++)
        about[axis] = 2 * abs(dot(mb_primitive_axis(primitive, axis), turn));
    return about.yzx * size.zxy + about.zxy * size.yzx + 2 * arm(primitive) * dot(turn, turn);
}

vec3 mb_primitive_extent(const Primitive *primitive)
{
    vec3 extent = mb_primitive_half_sizes(primitive);
    for (int axis = 0; axis < 3; axis++) {
        vec3 along = mb_primitive_axis(primitive, axis);
        extent[axis] +=
            max(abs(dot(along, primitive->shift[0].xyz)), abs(dot(along, primitive->shift[1].xyz)));
    }
    return extent + max(swings(primitive, 0), swings(primitive, 1));
}

mb_bounds mb_primitive_bounds(const Primitive *primitive)
{
    vec3 center = primitive->center.xyz;
    if (primitive->shape == SHAPE_SPHERE) {
        vec3 opening = center + primitive->shift[0].xyz, closing = center + primitive->shift[1].xyz;
        return (mb_bounds){min(center, min(opening, closing)) - primitive->size.x,
                           max(center, max(opening, closing)) + primitive->size.x};
    }
    vec3 extent = mb_primitive_extent(primitive), reach = {0, 0, 0};
    for (int axis = 0; axis < 3; axis++)
        reach += abs(mb_primitive_axis(primitive, axis)) * extent[axis];
    return (mb_bounds){center - reach, center + reach};
}

float mb_primitive_change(const Primitive *now, const Primitive *before)
{
    if (!same(now->color, before->color))
        return FAR;
    float shifted = 0, turned = 0;
    for (int end = 0; end < 2; end++) {
        shifted = max(shifted, length(now->shift[end].xyz - before->shift[end].xyz));
        turned = max(turned, 2 * length(now->turn[end].xyz - before->turn[end].xyz));
    }
    for (int axis = 0; axis < 3; axis++)
        turned = max(turned, length(now->to_local[axis].xyz - before->to_local[axis].xyz));
    return length(now->center.xyz - before->center.xyz) + shifted + turned * arm(now);
}
