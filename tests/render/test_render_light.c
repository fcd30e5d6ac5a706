// The path tracer against answers that are known without it.
#include "render/lighting.h"
#include "scatter.h"

#include "render/kernel/reference.h"

enum {
    PATHS = 30000
};

typedef struct {
    Frame frame;
    Lamp lamps[MB_SOFTBOX_COUNT + 1];
    mb_primitives list;
    mb_bvh bvh;
} room;

// Lit by an even sky, and by the studio's softboxes at a share of their power.
static void light_room(room *r, float sky, float softboxes, const Primitive *led)
{
    mb_place_softboxes((mb_bounds){-1, 1}, r->lamps);
    for (int i = 0; i < MB_SOFTBOX_COUNT; i++)
        r->lamps[i].radiance *= softboxes;
    if (led)
        r->lamps[MB_SOFTBOX_COUNT] = mb_led_lamp(led);
    mb_light_frame(&r->frame, r->lamps, MB_SOFTBOX_COUNT + (led != NULL));
    r->frame.sky_base = sky;
    r->frame.sky_top = r->frame.sky_side = r->frame.backdrop = 0;
    bind_primitives(&r->list, &r->bvh, (mb_buffers){.frames = &r->frame, .lamps = r->lamps});
}

static Primitive *add_white(room *r, mb_part part)
{
    assert_true(mb_add_part_primitives(&r->list, &part, at_rest(part.pose)));
    Primitive *added = &r->list.items[r->list.count - 1];
    added->color.xyz = 1;
    return added;
}

// Of rays from a point to anywhere within `spread` of the origin. Empties the room.
static float mean_radiance(room *r, mb_vec3 from, float spread)
{
    mb_random random = {1};
    double sum = 0;
    for (int i = 0; i < PATHS; i++) {
        Ray ray = {from, normalize(random_point(&random, spread) - from), 0};
        sum += trace_path(ray, (uint)mb_random_bits(&random)).y;
    }
    free(r->list.items);
    free(r->bvh.items);
    return (float)(sum / PATHS);
}

static float in_furnace(mb_material material, mb_shape shape)
{
    room r = {0};
    mb_part part = sample_part(shape, 1);
    part.material = material;
    add_white(&r, part);
    light_room(&r, 1, 0, NULL);
    return mean_radiance(&r, MB_VEC3(-1, 0.3f, 0.5f), 0.05f);
}

// Metal loses light to its brushing and between its facets. Rubber adds its gloss.
static void white_parts_vanish_in_a_furnace(void **state)
{
    (void)state;
    assert_near(in_furnace(MB_GLASS, MB_TUBE), 1, 0.015);
    assert_near(in_furnace(MB_GLASS, MB_BOX), 1, 0.015);
    assert_between(in_furnace(MB_BRASS, MB_BOX), 0.8, 1);
    assert_between(in_furnace(MB_RUBBER, MB_CYLINDER), 0.99, 1.03);
}

static void a_coat_is_sampled_as_it_is_evaluated(void **state)
{
    (void)state;
    mb_random random = {1};
    Coat coat = {.normal = MB_Y, .diffuse = 0.2f, .gloss = 0.7f, .roughness = 0.35f};
    vec3 to_eye = normalize(vec3(1, 1, 0));
    double sampled = 0, even = 0;
    for (int i = 0; i < PATHS; i++) {
        vec3 numbers = random_point(&random, 0.5f) + 0.5f;
        Scatter picked = evaluate_coat(coat, to_eye, sample_coat(coat, to_eye, numbers));
        sampled += picked.value.x / fmaxf(picked.density, 1e-9f);
        vec2 lattice = {fmod(i * 0.6180339887, 1), (i + 0.5f) / PATHS};
        even += evaluate_coat(coat, to_eye, on_sphere(lattice, -1)).value.x * 4 * PI;
    }
    assert_near(sampled / even, 1, 0.01);
    assert_between(even / PATHS, 0.7, 0.9);
}

static void a_marble_returns_what_its_core_does_not_absorb(void **state)
{
    (void)state;
    for (int white = 0; white < 2; white++) {
        room r = {0};
        Primitive marble =
            mb_marble_primitive(0.05f, (mb_color){0}, 0, at_rest((mb_pose){0, MB_NO_ROTATION}));
        marble.color = white ? 100 : 0; // so bright that every band of the swirl saturates
        assert_true(mb_push(&r.list, marble));
        light_room(&r, 1, 0, NULL);
        if (white)
            assert_near(mean_radiance(&r, MB_Z, 0.05f), 1, 0.01);
        else
            assert_near(mean_radiance(&r, MB_Z, 0.01f), 0.04, 0.015);
    }
}

static mb_part floor_part(mb_material material)
{
    mb_part part = sample_part(MB_BOX, 0);
    part.material = material;
    part.half_size = MB_VEC3(50, 50, 0.1f);
    part.pose.position.z = -0.1f;
    return part;
}

static void both_qualities_agree_on_the_light_of_the_softboxes(void **state)
{
    (void)state;
    room r = {0};
    add_white(&r, floor_part(MB_RUBBER));
    light_room(&r, 0, 1, NULL);
    // Draft takes each softbox for a point, which overstates it a little.
    float expected = softbox_light(0, MB_Z, 0).y;
    assert_between(mean_radiance(&r, MB_Z, 0) / expected, 0.88, 1.02);
}

static void an_led_lights_what_is_before_it_by_its_form_factor(void **state)
{
    (void)state;
    room r = {0};
    mb_part wall = floor_part(MB_RUBBER), square = sample_part(MB_BOX, 0);
    wall.pose.position.z = 0.1f;
    square.material = MB_LED;
    square.half_size = MB_VEC3(0.1f, 0.1f, 0.01f);
    square.pose.position.z = -0.11f;
    add_white(&r, wall);
    Primitive *led = add_white(&r, square);
    led->link = MB_SOFTBOX_COUNT;
    light_room(&r, 0, 0, led);
    assert_near(r.lamps[MB_SOFTBOX_COUNT].chance, 1, 1e-4);
    // A square as far away as half its side.
    assert_near(mean_radiance(&r, -0.05f * MB_Z, 0), 4 / MB_PI * sqrt(0.5) * atan(sqrt(0.5)), 0.02);
}

static void lamps_are_picked_in_proportion_to_their_power(void **state)
{
    (void)state;
    Frame frame = {0};
    Lamp four[MB_SOFTBOX_COUNT];
    for (int i = 0; i < MB_SOFTBOX_COUNT; i++)
        four[i] =
            (Lamp){.across = {i % 2 + 1, 0, 0, 0}, .up = {0, 1, 0, 0}, .radiance = i < 2 ? 1 : 4};
    mb_light_frame(&frame, four, MB_SOFTBOX_COUNT);
    bind_buffers(&(mb_buffers){.frames = &frame, .lamps = four}, NULL);
    int picks[MB_SOFTBOX_COUNT] = {0};
    for (int i = 0; i < 15; i++)
        picks[pick_lamp((i + 0.5f) / 15)]++;
    assert_memory_equal(picks, ((int[]){1, 2, 4, 8}), sizeof picks);
}

static void the_tone_curve_inverts_and_ends_in_true_srgb(void **state)
{
    (void)state;
    for (int level = 0; level < 256; level++) {
        vec3 shown = mb_color_to_linear((mb_color){level, 255 - level, 0});
        assert_int_equal(pack_srgb(tone_map(tone_unmap(shown))), level | (255 - level) << 8);
    }
    assert_near(tone_map(splat3(0.18f)).x, 0.2669, 1e-4);
    assert_int_equal(pack_srgb(tone_map(splat3(1e6f))), 0xffffff);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(white_parts_vanish_in_a_furnace),
        cmocka_unit_test(a_coat_is_sampled_as_it_is_evaluated),
        cmocka_unit_test(a_marble_returns_what_its_core_does_not_absorb),
        cmocka_unit_test(both_qualities_agree_on_the_light_of_the_softboxes),
        cmocka_unit_test(an_led_lights_what_is_before_it_by_its_form_factor),
        cmocka_unit_test(lamps_are_picked_in_proportion_to_their_power),
        cmocka_unit_test(the_tone_curve_inverts_and_ends_in_true_srgb),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
