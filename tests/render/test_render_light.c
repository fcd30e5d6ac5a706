// Whole frames of simple rooms, against answers that are known without a renderer.
#include "render/camera.h"
#include "render/canvas.h"
#include "render/lighting.h"
#include "render/looks.h"
#include "render/tile.h"
#include "scatter.h"

#include "render/kernel/paths.h"
#include "render/kernel/planes.h"
#include "render/kernel/tone.h"

enum {
    SIDE = 16
};

static const Effort plenty = {.least = 64, .most = 64};

static Studio dark_studio(void)
{
    Studio studio = mb_light_studio((mb_bounds){-1, 1});
    studio.sky = studio.trapped = 0;
    studio.recess = vec4(-9, -8, 0, 0);
    for (int i = 0; i < GLOW_COUNT; i++)
        studio.glows[i].radiance = 0;
    for (int i = 0; i < SOFTBOX_COUNT; i++)
        studio.softboxes[i].radiance.xyz = 0;
    return studio;
}

// Radiance 1 from everywhere.
static Studio furnace(void)
{
    Studio studio = dark_studio();
    studio.sky = studio.trapped = 1;
    return studio;
}

static void add_white(mb_primitives *list, mb_part part)
{
    assert_true(mb_add_part_primitives(list, &part, at_rest(part.pose)));
    list->items[list->count - 1].color.xyz = 1;
}

static void add_box(mb_primitives *list, mb_material material, vec3 center, vec3 half_size)
{
    add_white(
        list,
        (mb_part){.material = material, .pose = {center, MB_NO_ROTATION}, .half_size = half_size});
}

// The mean radiance of a frame so many metres high around the origin.
static float radiance_seen(const mb_primitives *list, Studio studio, int bounce, float height,
                           Effort effort)
{
    mb_scene scene = {
        .workers = 1, .primitives = *list, .machine = {-0.3f, 0.3f}, .marble_radius = 0.05f};
    mb_number_charts(&scene.primitives);
    Frame frame = mb_blank_frame(SIDE, SIDE);
    frame.studio = studio;
    frame.effort = effort;
    frame.bounce = bounce;
    mb_aim_frame(&frame, (mb_shot){.height = height, .yaw = 0.1f});
    mb_canvas canvas;
    assert_true(mb_canvas_create(&canvas, &scene, frame, (mb_device){0}) &&
                mb_canvas_light(&canvas, true) && mb_canvas_draw(&canvas, false));
    bind_buffers(&(mb_buffers){.frames = &frame, .planes = canvas.own.planes}, NULL);
    float sum = 0;
    for (int y = 0; y < SIDE; y += BLOCK_HEIGHT)
        for (int x = 0; x < SIDE; x += BLOCK_WIDTH)
            sum += block_mean(load_plane(PLANE_COLOR + 1, x, y)) * LANE_COUNT;
    mb_canvas_destroy(&canvas);
    return sum / (SIDE * SIDE);
}

// With the light traced and with it cached. Empties the list.
static void expect_radiance(mb_primitives *list, Studio studio, float height, float least,
                            float most)
{
    assert_between(radiance_seen(list, studio, BOUNCE_TRACED, height, plenty), least, most);
    assert_between(radiance_seen(list, studio, BOUNCE_CACHED, height, plenty), least - 0.02f,
                   most + 0.02f);
    free(list->items);
    *list = (mb_primitives){0};
}

// Metal loses light to its tarnish and between its facets. Glass that mirrors the way back into the
// cabinet is taken to show nothing there.
static void white_parts_vanish_in_a_furnace(void **state)
{
    (void)state;
    const struct {
        mb_material material;
        mb_shape shape;
        float least;
    } cases[] = {{MB_GLASS, MB_BOX, 0.995f},       {MB_GLASS, MB_TUBE, 0.97f},
                 {MB_RUBBER, MB_CYLINDER, 0.995f}, {MB_RUBBER, MB_TUBE, 0.98f},
                 {MB_BRASS, MB_BOX, 0.87f},        {MB_COPPER, MB_CYLINDER, 0.85f}};
    for (int i = 0; i < MB_COUNT(cases); i++) {
        mb_primitives list = {0};
        mb_part part = sample_part(cases[i].shape, 1);
        part.material = cases[i].material;
        part.pose.rotation = mb_quat_about(MB_Y, cases[i].shape == MB_BOX ? 0.3f : 1.4f);
        add_white(&list, part);
        expect_radiance(&list, furnace(), 0.15f, cases[i].least,
                        cases[i].least > 0.9f ? 1.01f : 0.95f);
    }
}

// Light bounces many times before it gets out.
static void a_white_niche_vanishes_too(void **state)
{
    (void)state;
    mb_primitives list = {0};
    add_box(&list, MB_RUBBER, -0.1f * MB_Z, vec3(0.2f, 0.2f, 0.02f));
    for (int side = -1; side <= 1; side += 2) {
        add_box(&list, MB_RUBBER, 0.1f * side * MB_X, vec3(0.02f, 0.12f, 0.09f));
        add_box(&list, MB_RUBBER, 0.1f * side * MB_Y, vec3(0.12f, 0.02f, 0.09f));
    }
    expect_radiance(&list, furnace(), 0.1f, 0.97f, 1.03f);
}

static void a_marble_returns_what_it_does_not_absorb(void **state)
{
    (void)state;
    for (int white = 0; white < 2; white++) {
        mb_primitives list = {0};
        Primitive marble =
            mb_marble_primitive(0.05f, (mb_color){0}, 0, at_rest((mb_pose){0, MB_NO_ROTATION}));
        marble.color = white ? 100 : 0; // so bright that every band of the swirl saturates
        assert_true(mb_push(&list, marble));
        // Its middle, where the shell absorbs nothing.
        expect_radiance(&list, furnace(), 0.035f, white ? 0.995f : 0.04f, white ? 1.005f : 0.045f);
    }
}

// Lambert's formula for the light of a polygon.
static float white_under(Lamp lamp)
{
    vec3 corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] =
            normalize(lamp.center.xyz +
                      lamp.across.xyz * (i == 1 || i == 2 ? lamp.across.w : -lamp.across.w) +
                      lamp.up.xyz * (i >= 2 ? lamp.up.w : -lamp.up.w));
    float sum = 0;
    for (int i = 0; i < 4; i++) {
        vec3 next = corners[(i + 1) % 4];
        sum += acosf(dot(corners[i], next)) * normalize(cross(corners[i], next)).z;
    }
    return lamp.radiance.y * fabsf(sum) / (2 * PI);
}

static void the_softboxes_light_a_wall_by_their_form_factors(void **state)
{
    (void)state;
    Studio studio = dark_studio(), lit = mb_light_studio((mb_bounds){-1, 1});
    float expected = 0;
    for (int i = 0; i < SOFTBOX_COUNT; i++) {
        studio.softboxes[i] = lit.softboxes[i];
        expected += white_under(lit.softboxes[i]);
    }
    mb_primitives list = {0};
    add_box(&list, MB_RUBBER, -0.1f * MB_Z, vec3(1, 1, 0.1f));
    expect_radiance(&list, studio, 0.05f, 0.99f * expected, 1.01f * expected);
}

static void an_led_lights_what_is_before_it_by_its_form_factor(void **state)
{
    (void)state;
    mb_primitives list = {0};
    add_box(&list, MB_RUBBER, -0.001f * MB_Z, vec3(0.002f, 0.002f, 0.001f));
    // A square as far away as half its side, behind the camera.
    add_box(&list, MB_LED, 0.11f * MB_Z, vec3(0.1f, 0.1f, 0.01f));
    float expected = 4 / PI * sqrtf(0.5f) * atanf(sqrtf(0.5f));
    expect_radiance(&list, dark_studio(), 0.003f, expected - 0.01f, expected + 0.01f);
}

// Whichever step of the work goes on after the others have stopped.
static void uneven_effort_changes_no_brightness(void **state)
{
    (void)state;
    mb_primitives list = {0};
    add_box(&list, MB_WALNUT, -0.1f * MB_Z, vec3(1, 1, 0.1f));
    add_box(&list, MB_BRASS, 0.03f * MB_Z, vec3(0.02f, 1, 0.01f));
    add_box(&list, MB_GLASS, 0.1f * MB_Z, vec3(1, 0.03f, 0.01f));
    Studio studio = mb_light_studio((mb_bounds){-1, 1});
    for (int bounce = BOUNCE_GUESSED; bounce <= BOUNCE_TRACED; bounce++) {
        float even = radiance_seen(&list, studio, bounce, 0.2f, plenty);
        for (int step = 0; step < STEP_COUNT; step++) {
            Effort effort = {.least = 4, .most = 64, .scouting = bounce == BOUNCE_CACHED};
            effort.rates[step] = 1e6f;
            assert_near(radiance_seen(&list, studio, bounce, 0.2f, effort) / even, 1, 0.03);
        }
    }
    free(list.items);
}

static void a_change_of_hue_alone_is_drawn_at_once(void **state)
{
    (void)state;
    mb_scene scene = {.workers = 1, .machine = {-0.3f, 0.3f}, .marble_radius = 0.05f};
    add_box(&scene.primitives, MB_LED, -0.1f * MB_Z, vec3(1, 1, 0.1f));
    Frame frame = mb_blank_frame(SIDE, SIDE);
    frame.studio = dark_studio();
    frame.effort = (Effort){.least = 4, .most = 8, .scouting = true};
    mb_aim_frame(&frame, (mb_shot){.height = 0.1f});
    mb_canvas canvas;
    // Red and green that are equally bright.
    scene.primitives.items[0].color = vec4(0.047f, 0, 0, 0);
    assert_true(mb_canvas_create(&canvas, &scene, frame, (mb_device){0}) &&
                mb_canvas_light(&canvas, true) && mb_canvas_draw(&canvas, true));
    scene.primitives.items[0].color = vec4(0, 0.033f, 0, 0);
    assert_true(mb_canvas_light(&canvas, false) && mb_canvas_update(&canvas));
    bind_buffers(&(mb_buffers){.frames = &frame, .planes = canvas.own.planes}, NULL);
    assert_near(block_mean(load_plane(PLANE_COLOR, 8, 8)), 0, 1e-6);
    assert_between(block_mean(load_plane(PLANE_COLOR + 1, 8, 8)), 0.05, 0.1);
    mb_canvas_destroy(&canvas);
    free(scene.primitives.items);
}

// A dark floor ends most paths, and which of them go on must not depend on where they go.
static void roulette_favours_no_direction(void **state)
{
    (void)state;
    mb_primitives list = {0};
    add_box(&list, MB_RUBBER, -0.1f * MB_Z, vec3(1, 1, 0.1f));
    list.items[0].color.xyz = 0.2f;
    const vec3 sides[] = {MB_X, -MB_X, MB_Y, -MB_Y};
    for (int side = 0; side < MB_COUNT(sides); side++) {
        Frame frame = {.studio = dark_studio()};
        frame.studio.glows[0] = (Glow){extend(sides[side], 1), 1}; // the square of the cosine
        mb_bvh bvh = {0};
        bind_primitives(&list, &bvh, (mb_buffers){.frames = &frame});
        float mean = 0;
        for (int i = 0; i < 4096; i++) {
            Ray down = {spread(MB_Z), spread(-MB_Z), 0};
            Dice dice = dice_for(LANE_X, LANE_Y, i / 1024, i % 1024, 1024);
            mean += block_mean(x_of(trace_path(down, EVERY_LANE, dice))) / 4096;
        }
        assert_near(mean, 0.2 / 8, 0.003);
        free(bvh.items);
    }
    free(list.items);
}

static void softboxes_are_picked_in_proportion_to_their_power(void **state)
{
    (void)state;
    Frame frame = {.studio = mb_light_studio((mb_bounds){-1, 1})};
    bind_buffers(&(mb_buffers){.frames = &frame}, NULL);
    float picks[SOFTBOX_COUNT] = {0}, powers[SOFTBOX_COUNT];
    for (int i = 0; i < 1000; i++)
        picks[pick_softbox((i + 0.5f) / 1000)]++;
    for (int i = 0; i < SOFTBOX_COUNT; i++) {
        Lamp lamp = frame.studio.softboxes[i];
        powers[i] = luminance(lamp.radiance.xyz) * lamp.across.w * lamp.up.w;
        assert_near(picks[i] / picks[0], powers[i] / powers[0], 0.002);
    }
}

static void the_tone_curve_inverts_and_ends_in_true_srgb(void **state)
{
    (void)state;
    for (int level = 0; level < 256; level++)
        assert_near(srgb_steps(tone_map(mb_tone_unmap(mb_srgb_to_linear(level / 255.0f))))[0],
                    level, 0.03);
    assert_near(tone_map(0.18f)[0], 0.2669, 1e-4);
    assert_near(srgb_steps(tone_map(1e6f))[0], 255, 0.03);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(white_parts_vanish_in_a_furnace),
        cmocka_unit_test(a_white_niche_vanishes_too),
        cmocka_unit_test(a_marble_returns_what_it_does_not_absorb),
        cmocka_unit_test(the_softboxes_light_a_wall_by_their_form_factors),
        cmocka_unit_test(an_led_lights_what_is_before_it_by_its_form_factor),
        cmocka_unit_test(uneven_effort_changes_no_brightness),
        cmocka_unit_test(a_change_of_hue_alone_is_drawn_at_once),
        cmocka_unit_test(roulette_favours_no_direction),
        cmocka_unit_test(softboxes_are_picked_in_proportion_to_their_power),
        cmocka_unit_test(the_tone_curve_inverts_and_ends_in_true_srgb),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
