#include "scatter.h"

#include "render/kernel/spots.h"

#define STEP 0.002f
// Covers the straight pieces that an elbow is drawn with.
#define TOLERANCE 0.001f

// Negative inside the part, from its definition in base/part.h. Never more than the true distance.
static float clearance(const mb_part *part, mb_vec3 world)
{
    mb_vec3 at = mb_to_local(part->pose, world);
    if (part->shape == MB_BOX)
        return largest(abs(at) - part->half_size);
    float ends = fabsf(at.z) - part->half_length;
    if (part->shape == MB_ELBOW) {
        ends = fabsf(at.y) * cosf(part->half_bend) - at.x * sinf(part->half_bend);
        at = MB_VEC3(hypotf(at.x, at.y) - part->bend_radius, at.z, 0);
    }
    float radius = hypotf(at.x, at.y);
    if (part->shape == MB_CYLINDER)
        return fmaxf(ends, radius - part->radius);
    float wall = fmaxf(radius - part->radius - part->wall, part->radius - radius);
    float slot = radius * sinf(clamp(part->half_slot - atan2f(fabsf(at.y), -at.x), -1.0f, 1.0f));
    return fmaxf(fmaxf(ends, wall), part->half_slot > 0 ? slot : -1);
}

// Whether the lane's ray hit.
static bool check_lane(const mb_part *part, Ray rays, Hit hits, int lane)
{
    vec3 origin = in_lane(rays.origin, lane), direction = in_lane(rays.direction, lane);
    if (clearance(part, origin) < TOLERANCE)
        return false;
    for (int step = 0; step * STEP < fminf(hits.distance[lane], 1); step++)
        assert_between(clearance(part, origin + direction * (step * STEP)), -TOLERANCE, 9);
    int index = hits.primitive[lane];
    if (index == NOTHING)
        return false;
    vec3 position = origin + direction * hits.distance[lane];
    assert_near(clearance(part, position), 0, TOLERANCE);
    Spot spot = spot_on_part(index, local_ray(index, rays), hits.distance);
    vec3 normal = in_lane(world_direction(index, rays.time, spot.normal), lane);
    // Along the normal the clearance grows at nearly full rate, except round an edge.
    float growth = clearance(part, position + normal * STEP) - clearance(part, position);
    assert_between(growth / STEP, spot.rim[lane] > 2 * BEVEL ? 0.98 : 0.3, 1.3);
    return true;
}

static void check_shape(mb_shape shape, float half_slot)
{
    mb_random random = {shape};
    mb_part part = sample_part(shape, half_slot);
    part.pose = random_pose(&random, 0.02f);
    mb_primitives list = {0};
    mb_bvh bvh = {0};
    assert_true(mb_add_part_primitives(&list, &part, at_rest(part.pose)));
    bind_primitives(&list, &bvh, (mb_buffers){0});
    int hits = 0;
    for (int i = 0; i < 2000 / LANE_COUNT; i++) {
        Ray rays = random_rays(&random, 0.4f, 0.2f);
        if (i % 10 == 0) // exactly along an axis of the part
            rays.direction = spread(mb_rotate(part.pose.rotation, i % 20 ? MB_Z : MB_X));
        Hit found = closest_hit(rays, EVERY_LANE);
        for (int lane = 0; lane < LANE_COUNT; lane++)
            hits += check_lane(&part, rays, found, lane);
    }
    assert_between(hits, 100, 1800);
    free(list.items);
    free(bvh.items);
}

static void boxes_and_cylinders_match_their_definition(void **state)
{
    (void)state;
    check_shape(MB_BOX, 0);
    check_shape(MB_CYLINDER, 0);
}

static void tubes_and_elbows_match_theirs_with_any_slot(void **state)
{
    (void)state;
    const float half_slots[] = {0, 0.5f, (float)MB_PI / 2, 2.2f};
    for (int i = 0; i < MB_COUNT(half_slots); i++) {
        check_shape(MB_TUBE, half_slots[i]);
        check_shape(MB_ELBOW, half_slots[i]);
    }
}

static float distance_to_first(vec3 origin, vec3 direction, float time)
{
    return intersect(0, (Ray){spread(origin), spread(direction), time})[0];
}

static void a_moving_marble_is_met_where_it_is_at_the_rays_time(void **state)
{
    (void)state;
    mb_sweep bounce = {
        {{0, 0, 0.1f}, MB_NO_ROTATION}, {0, MB_NO_ROTATION}, {{0, 0, 0.04f}, MB_NO_ROTATION}};
    static Primitive marble;
    marble = mb_marble_primitive(0.05f, (mb_color){0}, 0, bounce);
    bind_buffers(&(mb_buffers){.primitives = &marble}, NULL);
    assert_near(distance_to_first(vec3(0.03f, 0, 20), -MB_Z, 0), 19.96, 1e-4);
    assert_near(distance_to_first(vec3(0, 0, 20), -MB_Z, -0.5f), 19.9, 1e-4);
    assert_near(distance_to_first(vec3(0, 0, 20), -MB_Z, 1), 19.91, 1e-4);
    assert_true(distance_to_first(vec3(0.051f, 0, 20), -MB_Z, 0) == FAR);
    assert_true(distance_to_first(vec3(0, 0, 20), MB_Z, 0) == FAR);
}

static void a_turning_box_is_met_as_it_is_at_the_rays_time(void **state)
{
    (void)state;
    mb_part vane = sample_part(MB_BOX, 0);
    vane.motion = (mb_motion){.kind = MB_SPIN, .axis = MB_Z};
    mb_sweep sweep = {{0, mb_quat_about(MB_Z, -0.2)}, vane.pose, {0, mb_quat_about(MB_Z, 0.2)}};
    mb_primitives list = {0};
    assert_true(mb_add_part_primitives(&list, &vane, sweep));
    bind_buffers(&(mb_buffers){.primitives = list.items}, NULL);
    Ray ray = {real3(0.1f, 1, 0), spread(-MB_Y), 1};
    assert_near(intersect(0, ray)[0], 1 - 0.1 * tan(0.2) - 0.05 / cos(0.2), 1e-4);
    Spot spot = spot_on_part(0, local_ray(0, ray), intersect(0, ray));
    assert_near(x_of(world_direction(0, ray.time, spot.normal))[0], -sin(0.2), 0.03);
    free(list.items);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(boxes_and_cylinders_match_their_definition),
        cmocka_unit_test(tubes_and_elbows_match_theirs_with_any_slot),
        cmocka_unit_test(a_moving_marble_is_met_where_it_is_at_the_rays_time),
        cmocka_unit_test(a_turning_box_is_met_as_it_is_at_the_rays_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
