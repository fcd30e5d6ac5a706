#include "validate/bed.h"

#include <glib.h>

#include "base/random.h"
#include "testing.h"

#define RESTITUTION 0.5f
#define RAIN_FRACTION 0.25f // how solid the cloud is that falls
#define NOMINAL_FRACTION 0.6f
#define FLOOR_THICKNESS 0.006f // m
#define STUD_PITCH 1.6f        // diameters
#define RESTING_SPEED 0.02f    // root mean square, m/s

mb_world *plain_world(const mb_vec3 *positions, int count, const mb_part *parts, int part_count,
                      float friction)
{
    const mb_surface surfaces[MB_MATERIAL_COUNT] = {
        [MB_MARBLE] = {.friction = friction, .restitution = RESTITUTION}};
    mb_error error;
    mb_world *world = mb_world_create(&(mb_world_options){.positions = positions,
                                                          .parts = parts,
                                                          .surfaces = surfaces,
                                                          .marble_count = count,
                                                          .part_count = part_count,
                                                          .marble_radius = DIAMETER / 2,
                                                          .workers = 1},
                                      &error);
    if (!world)
        fail_msg("%s", error.message);
    return world;
}

void run_for(mb_world *world, double seconds)
{
    mb_error error;
    for (long step = 0; step < lround(seconds * MB_STEP_RATE); step++)
        if (!mb_world_step(world, NULL, &error))
            fail_msg("%s", error.message);
}

// A cylinder or tube about the vertical through `top`, which is the middle of its upper end.
static mb_part upright(mb_shape shape, mb_vec3 top, float length, float radius, float wall)
{
    return (mb_part){.pose = {top - MB_Y * (length / 2), mb_quat_about(MB_X, MB_PI / 2)},
                     .shape = shape,
                     .radius = radius,
                     .half_length = length / 2,
                     .wall = wall};
}

// An `opening` of 0 closes the floor.
static GArray *silo_parts(const bed *b, float opening)
{
    const float height = 200 * DIAMETER;
    float radius = b->width * DIAMETER / 2;
    const mb_part parts[] = {
        upright(MB_TUBE, MB_Y * height, height + FLOOR_THICKNESS, radius, DIAMETER),
        opening > 0 ? upright(MB_TUBE, 0, FLOOR_THICKNESS, opening * DIAMETER / 2, radius)
                    : upright(MB_CYLINDER, 0, FLOOR_THICKNESS, radius + DIAMETER, 0)};
    return g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(mb_part)), parts, 2);
}

static mb_vec3 point_in_disc(mb_random *random, float radius)
{
    for (;;) {
        mb_vec3 point = MB_X * mb_random_between(random, -radius, radius);
        point.z = mb_random_between(random, -radius, radius);
        if (mb_length(point) < radius)
            return point;
    }
}

static void add_studs(const bed *b, GArray *parts, mb_random *random)
{
    for (int i = 0; i < (int)(b->width * b->width / (STUD_PITCH * STUD_PITCH)); i++) {
        mb_vec3 top = point_in_disc(random, b->width * DIAMETER / 2);
        top.y = mb_random_between(random, 0.1f, 1) * DIAMETER;
        mb_part stud = upright(MB_CYLINDER, top, top.y, 0.3f * DIAMETER, 0);
        g_array_append_val(parts, stud);
    }
}

// Each marble is placed at random, clear of the others, at a height that rises with its number.
static void scatter_cloud(bed *b, float height, mb_random *random)
{
    const float play = 2 * DIAMETER; // in height
    float rise = height * DIAMETER / (float)b->count;
    int nearby = (int)((play + DIAMETER) / rise) + 1;
    for (int i = 0; i < b->count;) {
        mb_vec3 at = point_in_disc(random, (b->width - 1) * DIAMETER / 2);
        at.y = 1.5f * DIAMETER + rise * (float)i + mb_random_between(random, 0, play);
        bool clear = true;
        for (int j = MAX(0, i - nearby); clear && j < i; j++)
            clear = mb_length(at - b->positions[j]) > DIAMETER;
        if (clear)
            b->positions[i++] = at;
    }
}

static bool is_at_rest(const mb_world *world, int count)
{
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += pow(mb_length(mb_world_velocity(world, i)), 2);
    return sqrt(sum / count) < RESTING_SPEED;
}

bed bed_pour(float width, float depth, float friction, bool rough, uint64_t seed)
{
    // A silo as wide and deep as one marble has 1.5 times its volume.
    int count = (int)(1.5f * NOMINAL_FRACTION * width * width * depth);
    bed b = {g_new(mb_vec3, count), count, width, friction};
    mb_random random = {mb_mix(seed)};
    scatter_cloud(&b, depth * NOMINAL_FRACTION / RAIN_FRACTION, &random);
    g_autoptr(GArray) parts = silo_parts(&b, 0);
    if (rough)
        add_studs(&b, parts, &random);
    mb_world *world =
        plain_world(b.positions, count, (mb_part *)parts->data, (int)parts->len, friction);
    do {
        run_for(world, 0.1);
        assert_between(mb_world_look(world).time, 0, 15);
    } while (!is_at_rest(world, count));
    mb_world_view view = mb_world_look(world);
    assert_between(view.overlap, 0, 0.02);
    memcpy(b.positions, view.positions, (size_t)count * sizeof *b.positions);
    mb_world_destroy(world);
    return b;
}

void bed_destroy(bed *b)
{
    g_free(b->positions);
}

// 1 well inside an edge, and 0 outside it. Fading over two diameters averages out the layers that
// a sharp edge would cut through.
static double fade(double inside)
{
    return pow(sin(MB_PI / 2 * fmin(fmax(inside / 2, 0), 1)), 2);
}

static double bulk_weight(double from_axis, double height, double radius, double low, double high)
{
    return fade(radius - from_axis) * fade(height - low) * fade(high - height);
}

double bed_packing_fraction(const bed *b, float margin)
{
    double surface = 0; // twice the mean height
    for (int i = 0; i < b->count; i++)
        surface += 2.0 * b->positions[i].y / DIAMETER / b->count;
    double radius = b->width / 2 - margin, top = surface - margin;
    double marbles = 0, volume = 0;
    for (int i = 0; i < b->count; i++) {
        mb_vec3 at = b->positions[i] / DIAMETER;
        marbles += bulk_weight(hypotf(at.x, at.z), at.y, radius, margin, top);
    }
    const double slice = 0.02;
    for (int ring = 0; ring * slice < radius; ring++) {
        double from_axis = (ring + 0.5) * slice;
        for (int layer = 0; layer * slice < top; layer++)
            volume += bulk_weight(from_axis, (layer + 0.5) * slice, radius, margin, top) * 2 *
                      MB_PI * from_axis * slice * slice;
    }
    return marbles * MB_PI / 6 / volume;
}

mb_world *bed_open(const bed *b, float opening)
{
    g_autoptr(GArray) parts = silo_parts(b, opening);
    return plain_world(b->positions, b->count, (mb_part *)parts->data, (int)parts->len,
                       b->friction);
}

int bed_drain(const bed *b, mb_world *world, double seconds)
{
    run_for(world, seconds);
    const mb_vec3 *positions = mb_world_look(world).positions;
    int gone = 0;
    for (int i = 0; i < b->count; i++)
        gone += positions[i].y < -DIAMETER / 2;
    return gone;
}
