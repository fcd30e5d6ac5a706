#include "api/options.h"

#include <float.h>
#include <stddef.h>

#define DEFAULT_RADIUS 0.05f
#define MIN_RADIUS 0.005f
#define MAX_RADIUS 1.0f
#define MAX_SPEED 30.0f
#define MIN_LENGTH 1e-5f
#define MAX_LENGTH 1000.0f // floats this large are 0.06 mm apart

_Static_assert((int)MARBLES_STEP_RATE == MB_STEP_RATE, "the header states the solver's rate");
_Static_assert((int)MARBLES_MAX_SURFACES <= MB_MATERIAL_COUNT, "a surface is held as a material");

static const marbles_surface default_surface = {0.12f, 0.3f, 0.004f};

// One element of an array option, to name in an error.
typedef struct {
    const char *array;
    int index;
    mb_error *error;
} element;

static bool check_number(element e, const char *field, float value, float low, float high)
{
    return (value >= low && value <= high) ||
           mb_fail(e.error, MB_BAD_INPUT, "%s[%d]%s cannot be %g; use %g to %g", e.array, e.index,
                   field, value, low, high);
}

static bool check_length(element e, const char *field, float length)
{
    return check_number(e, field, length, MIN_LENGTH, MAX_LENGTH);
}

static bool check_vector(element e, const char *field, marbles_vec3 v, float low, float high)
{
    float length = mb_length(mb_import_vec3(v));
    return (length >= low && length <= high) ||
           mb_fail(e.error, MB_BAD_INPUT,
                   "%s[%d]%s cannot be (%g, %g, %g); use a length of %g to %g", e.array, e.index,
                   field, v.x, v.y, v.z, low, high);
}

static bool check_index(element e, const char *field, int index, int count)
{
    return (index >= 0 && index < count) ||
           mb_fail(e.error, MB_BAD_INPUT, "%s[%d].%s cannot be %d; %s_count is %d", e.array,
                   e.index, field, index, field, count);
}

static bool check_array(const char *counter, int count, int low, int high, const char *name,
                        const void *array, mb_error *error)
{
    if (count < low || count > high)
        return mb_fail(error, MB_BAD_INPUT, "%s cannot be %d; use %d to %d", counter, count, low,
                       high);
    return (count > 0) == (array != NULL) ||
           mb_fail(error, MB_BAD_INPUT, "%s is %d, but %s is %s", counter, count, name,
                   array ? "given" : "NULL");
}

static bool check_shape(element e, const marbles_part *part)
{
    switch (part->shape) {
    case MARBLES_BOX:
        return check_length(e, ".half_size.x", part->half_size.x) &&
               check_length(e, ".half_size.y", part->half_size.y) &&
               check_length(e, ".half_size.z", part->half_size.z);
    case MARBLES_CYLINDER:
    case MARBLES_TUBE:
        return check_length(e, ".radius", part->radius) &&
               check_length(e, ".half_length", part->half_length) &&
               (part->shape != MARBLES_TUBE || check_length(e, ".wall", part->wall));
    }
    return mb_fail(e.error, MB_BAD_INPUT, "parts[%d].shape is not a marbles_shape", e.index);
}

static bool check_motion(element e, const marbles_part *part, int motor_count)
{
    if ((unsigned)part->motion > MARBLES_BELT)
        return mb_fail(e.error, MB_BAD_INPUT, "parts[%d].motion is not a marbles_motion", e.index);
    return part->motion == MARBLES_FIXED ||
           (check_index(e, "motor", part->motor, motor_count) &&
            check_vector(e, ".axis", part->axis, MIN_LENGTH, MAX_LENGTH) &&
            check_vector(e, ".pivot", part->pivot, 0, MAX_LENGTH));
}

static mb_quat import_rotation(marbles_quat q)
{
    mb_quat rotation = {q.x, q.y, q.z, q.w};
    return mb_quat_dot(rotation, rotation) < FLT_MIN ? MB_NO_ROTATION : mb_quat_normalize(rotation);
}

static bool check_part(element e, const marbles_part *part, const marbles_options *options)
{
    mb_quat rotation = import_rotation(part->rotation);
    return check_vector(e, ".position", part->position, 0, MAX_LENGTH) &&
           (mb_quat_dot(rotation, rotation) > 0.5f ||
            mb_fail(e.error, MB_BAD_INPUT, "parts[%d].rotation is not finite", e.index)) &&
           check_shape(e, part) &&
           check_index(e, "surface", part->surface, options->surface_count) &&
           check_motion(e, part, options->motor_count);
}

static bool check_surface(element e, marbles_surface surface)
{
    return check_number(e, ".friction", surface.friction, 0, 2) &&
           check_number(e, ".restitution", surface.restitution, 0, 1) &&
           check_number(e, ".rolling_resistance", surface.rolling_resistance, 0, 1);
}

static bool check_elements(const marbles_options *o, mb_error *error)
{
    bool good = true;
    for (int i = 0; good && i < o->marble_count; i++)
        good = check_vector((element){"positions", i, error}, "", o->positions[i], 0, MAX_LENGTH);
    for (int i = 0; good && o->velocities && i < o->marble_count; i++)
        good = check_vector((element){"velocities", i, error}, "", o->velocities[i], 0, MAX_SPEED);
    for (int i = 0; good && i < o->surface_count; i++)
        good = check_surface((element){"surfaces", i, error}, o->surfaces[i]);
    for (int i = 0; good && i < o->motor_count; i++)
        good = check_number((element){"motors", i, error}, ".stroke", o->motors[i].stroke, 0,
                            MAX_LENGTH);
    for (int i = 0; good && i < o->part_count; i++)
        good = check_part((element){"parts", i, error}, &o->parts[i], o);
    return good;
}

bool mb_check_options(marbles_options *o, mb_error *error)
{
    if (o->radius == 0)
        o->radius = DEFAULT_RADIUS;
    if (o->surface_count == 0 && !o->surfaces) {
        o->surface_count = 1;
        o->surfaces = &default_surface;
    }
    if (!(o->radius >= MIN_RADIUS && o->radius <= MAX_RADIUS))
        return mb_fail(error, MB_BAD_INPUT, "radius cannot be %g; use %g to %g", o->radius,
                       MIN_RADIUS, MAX_RADIUS);
    if (o->workers < 0 || o->workers > MARBLES_MAX_WORKERS)
        return mb_fail(error, MB_BAD_INPUT, "workers cannot be %d; use 0 to %d", o->workers,
                       MARBLES_MAX_WORKERS);
    return check_array("marble_count", o->marble_count, 1, MARBLES_MAX_MARBLES, "positions",
                       o->positions, error) &&
           check_array("part_count", o->part_count, 0, MARBLES_MAX_PARTS, "parts", o->parts,
                       error) &&
           check_array("motor_count", o->motor_count, 0, MARBLES_MAX_MOTORS, "motors", o->motors,
                       error) &&
           check_array("surface_count", o->surface_count, 0, MARBLES_MAX_SURFACES, "surfaces",
                       o->surfaces, error) &&
           check_elements(o, error) && mb_check_spacing(o, error);
}

mb_part mb_import_part(const marbles_part *part)
{
    static const mb_shape shapes[] = {
        [MARBLES_BOX] = MB_BOX, [MARBLES_CYLINDER] = MB_CYLINDER, [MARBLES_TUBE] = MB_TUBE};
    static const mb_motion_kind kinds[] = {[MARBLES_FIXED] = MB_FIXED,
                                           [MARBLES_SLIDE] = MB_SLIDE,
                                           [MARBLES_SPIN] = MB_SPIN,
                                           [MARBLES_CRANK] = MB_CRANK,
                                           [MARBLES_BELT] = MB_BELT};
    mb_vec3 axis = mb_import_vec3(part->axis);
    mb_part imported = {.pose = {mb_import_vec3(part->position), import_rotation(part->rotation)},
                        .shape = shapes[part->shape],
                        .material = (mb_material)part->surface};
    if (part->shape == MARBLES_BOX) {
        imported.half_size = mb_import_vec3(part->half_size);
    } else {
        imported.radius = part->radius;
        imported.half_length = part->half_length;
        imported.wall = part->shape == MARBLES_TUBE ? part->wall : 0;
    }
    if (part->motion != MARBLES_FIXED)
        imported.motion =
            (mb_motion){.axis = part->motion == MARBLES_SPIN ? mb_normalize(axis) : axis,
                        .pivot = mb_import_vec3(part->pivot),
                        .kind = kinds[part->motion],
                        .drive = part->motor,
                        .gear = 1};
    return imported;
}
