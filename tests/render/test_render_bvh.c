// The two ways of finding what a ray meets, the BVH and the screen's tiles, against trying it all.
#include "render/camera.h"
#include "render/footprint.h"
#include "render/tile.h"
#include "scatter.h"

#include "render/kernel/lens.h"

static mb_pose nudged(mb_random *random, mb_pose pose)
{
    pose.position += random_point(random, 0.15f);
    mb_quat turn = mb_quat_about(mb_normalize(random_point(random, 1)), 0.3);
    pose.rotation = mb_quat_mul(turn, pose.rotation);
    return pose;
}

// Marbles and parts of every shape; some are glass and half of them move.
static mb_primitives clutter(mb_random *random, int count)
{
    mb_primitives list = {0};
    for (int i = 0; i < count; i++) {
        mb_part part = sample_part((mb_shape)(i % 5), (float)(i % 3));
        part.material = i % 7 < 2 ? MB_GLASS : MB_STEEL;
        part.motion.kind = MB_SLIDE;
        mb_sweep sweep = at_rest(random_pose(random, 1.5f));
        if (i % 2) {
            sweep.opening = nudged(random, sweep.middle);
            sweep.closing = nudged(random, sweep.middle);
        }
        assert_true(i % 5 == 4 ? mb_push(&list, mb_marble_primitive(0.1f, (mb_color){0}, i, sweep))
                               : mb_add_part_primitives(&list, &part, sweep));
    }
    return list;
}

static real nearest_of_all(const mb_primitives *list, Ray rays)
{
    real nearest = FAR;
    for (int i = 0; i < list->count; i++)
        if (list->items[i].finish != FINISH_GLASS)
            nearest = min(nearest, intersect(i, rays));
    return nearest;
}

static int check_bvh(const mb_primitives *list, mb_random *random)
{
    mb_bvh bvh = {0};
    bind_primitives(list, &bvh, (mb_buffers){0});
    int hits = 0;
    for (int i = 0; i < 1600 / LANE_COUNT; i++) {
        Ray rays = random_rays(random, 2, 1);
        if (i % 2) { // as a block's rays toward a softbox are
            rays.origin = spread(in_lane(rays.origin, 0)) + random_points(random, 0.02f);
            rays.direction =
                normalize(spread(in_lane(rays.direction, 0)) + random_points(random, 0.05f));
        }
        if (i % 10 < 2)
            rays.direction = spread(-MB_Y);
        mask lanes = random_pair(random).u < 0.85f;
        Hit hit = closest_hit(rays, lanes);
        real nearest = or_far(lanes, nearest_of_all(list, rays));
        assert_false(any_lane(hit.distance != nearest));
        assert_int_equal(lane_bits(any_hit(rays, lanes)), lane_bits(nearest < FAR));
        for (int lane = 0; lane < LANE_COUNT; lane++) {
            int index = hit.primitive[lane];
            assert_true(nearest[lane] == (index == NOTHING ? FAR : intersect(index, rays)[lane]));
            hits += index != NOTHING;
        }
    }
    free(bvh.items);
    return hits;
}

static void the_bvh_finds_what_brute_force_finds(void **state)
{
    (void)state;
    mb_random random = {1};
    const int counts[] = {0, 1, 9, 150};
    for (int i = 0; i < MB_COUNT(counts); i++) {
        mb_primitives list = clutter(&random, counts[i]);
        assert_between(check_bvh(&list, &random), i > 1 ? 2 * counts[i] : 0, 100 * counts[i]);
        free(list.items);
    }
}

static void a_heap_in_one_place_does_not_overflow_the_stack(void **state)
{
    (void)state;
    mb_random random = {2};
    mb_primitives list = {0};
    Primitive ball = mb_marble_primitive(0.5f, (mb_color){0}, 0, at_rest(random_pose(&random, 0)));
    for (int i = 0; i < 400; i++)
        assert_true(mb_push(&list, ball));
    assert_between(check_bvh(&list, &random), 100, 1400);
    free(list.items);
}

static int check_footprint(const Frame *frame, int index, mb_random *random)
{
    mb_footprint footprint;
    mb_find_footprint(&footprint, frame, &primitives[index]);
    int hits = 0;
    for (int y = 0; y < frame->height; y += BLOCK_HEIGHT) {
        for (int x = 0; x < frame->width; x += BLOCK_WIDTH) {
            Dice dice = dice_for(x + LANE_X, y + LANE_Y, mb_random_below(random, 999), 0, 1);
            Ray rays = sample_camera(x + LANE_X, y + LANE_Y, dice);
            real distance = intersect(index, rays);
            if (!any_lane(distance < FAR))
                continue;
            hits += __builtin_popcount(lane_bits(distance < FAR));
            int row = y / TILE_SIZE, column = x / TILE_SIZE;
            assert_between(row, footprint.rows.first, footprint.rows.last);
            assert_between(column, footprint.columns[row].first, footprint.columns[row].last);
            assert_false(any_lane(distance * dot(rays.direction, frame->forward.xyz) <
                                  mb_nearest_depth(frame, &primitives[index]) - 1e-4f));
        }
    }
    return hits;
}

static void a_footprint_holds_every_pixel_that_sees_the_primitive(void **state)
{
    (void)state;
    mb_random random = {3};
    mb_primitives list = clutter(&random, 40);
    Frame frame = mb_blank_frame(72, 96);
    frame.lens = vec4(0.05f, 3, 0.05f, 0);
    bind_buffers(&(mb_buffers){.frames = &frame, .primitives = list.items}, NULL);
    // The second camera stands among the clutter.
    const float heights[] = {3, 0.4f};
    for (int shot = 0; shot < MB_COUNT(heights); shot++) {
        mb_aim_frame(&frame, (mb_shot){.height = heights[shot], .yaw = 0.3f, .pitch = 0.2f});
        int hits = 0;
        for (int i = 0; i < list.count; i++)
            hits += check_footprint(&frame, i, &random);
        assert_between(hits, 500, 1e6);
    }
    free(list.items);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_bvh_finds_what_brute_force_finds),
        cmocka_unit_test(a_heap_in_one_place_does_not_overflow_the_stack),
        cmocka_unit_test(a_footprint_holds_every_pixel_that_sees_the_primitive),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
