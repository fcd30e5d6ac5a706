#include "export/glb_reader.h"
#include "export/gltf.h"
#include "export/mesh.h"
#include "picture/libvips.h"
#include "recording/sample_run.h"
#include "render/lighting.h"
#include "render/looks.h"
#include "render/swatches.h"

typedef struct {
    mb_recording *recording;
    mb_camera camera;
    glb file;
} exported;

// The camera swings, and cuts between two frames.
static exported export_run(const char *folder, double from, double to)
{
    exported run = {.recording = open_sample_run(folder, 3 * RATE)};
    run.camera = (mb_camera){.clock = MB_USUAL_CLOCK,
                             .aspect = 0.75f,
                             .count = 4,
                             .shots = {{{0, 1, 0}, 2, -0.3f, 0.1f},
                                       {{1, 2, 0}, 3, 0.2f, 0.2f},
                                       {{4, 0, 1}, 1, 0, -0.4f},
                                       {{4, 0, 1}, 1, 0, -0.4f}},
                             .times = {0.7, 2.71, 2.71, 5}};
    g_autofree char *path = g_build_filename(folder, "scene.tmp", NULL);
    mb_error error;
    assert_ok(mb_export_gltf(run.recording, &run.camera, from, to, path, (mb_progress){0}, &error),
              error);
    run.file = open_glb(path);
    return run;
}

static void finish(exported *run)
{
    close_glb(&run->file);
    mb_recording_close(run->recording);
}

static int numbered(const glb *file, const char *kind, int number)
{
    g_autofree char *name = g_strdup_printf("%s %d", kind, number);
    int node = find_node(file, name, 0);
    assert_true(node >= 0);
    return node;
}

// Points at `reach` from the centre.
static void assert_same_place(mb_pose a, mb_pose b, float reach, double tolerance)
{
    const mb_vec3 points[] = {MB_X * reach, MB_Y * reach, MB_Z * reach};
    for (int i = 0; i < MB_COUNT(points); i++)
        assert_near(mb_length(mb_to_world(a, points[i]) - mb_to_world(b, points[i])), 0, tolerance);
}

static void assert_follows_the_simulation(const exported *run, double from, double to)
{
    const mb_cast *cast = mb_recording_cast(run->recording);
    for (int step = (int)ceil(from * RATE); step <= to * RATE; step += 7) {
        double time = (double)step / RATE, drives[DRIVES];
        for (int i = 0; i < MARBLES; i++) {
            mb_pose pose = world_pose(&run->file, numbered(&run->file, "marble", i), time - from);
            assert_same_place(pose, true_marble(i, time), diameter / 2, 0.05 * diameter);
        }
        for (int i = 0; i < DRIVES; i++)
            drives[i] = true_drive(i, time);
        for (int i = 0; i < DRIVES; i++) {
            mb_pose pose = world_pose(&run->file, numbered(&run->file, "part", i), time - from);
            assert_same_place(pose, mb_part_pose(&cast->parts[i], drives), 0.5f, 0.001);
        }
    }
}

static void marbles_and_parts_move_as_they_were_simulated(void **folder)
{
    exported run = export_run(*folder, 0, INFINITY);
    assert_follows_the_simulation(&run, 0, 3);
    finish(&run);
}

static void a_range_starts_at_zero_and_holds_no_more(void **folder)
{
    exported run = export_run(*folder, 1.0123, 1.5);
    assert_follows_the_simulation(&run, 1.0123, 1.5);
    const cJSON *samplers = member(member(run.file.json, "animations")->child, "samplers");
    for (const cJSON *sampler = samplers->child; sampler; sampler = sampler->next) {
        const cJSON *times = follow(&run.file, sampler, "input", "accessors");
        assert_between(floats(member(times, "max"), 0).x, 0, 1.5 - 1.0123 + 1e-6);
    }
    finish(&run);
}

static void one_instant_is_a_scene_without_animation(void **folder)
{
    exported run = export_run(*folder, 1.25, 1.25);
    assert_null(member(run.file.json, "animations"));
    assert_follows_the_simulation(&run, 1.25, 1.25);
    finish(&run);
}

static mb_vec3 radiance_of(const cJSON *material)
{
    const cJSON *more = member(member(material, "extensions"), "KHR_materials_emissive_strength");
    return floats(member(material, "emissiveFactor"), 0).xyz *
           (float)member(more, "emissiveStrength")->valuedouble;
}

static void an_led_shows_its_recorded_colour_and_no_other(void **folder)
{
    exported run = export_run(*folder, 0, 3);
    for (int step = 0; step < 3 * RATE; step += 41) {
        int shown = 0;
        for (int node = -1; (node = find_node(&run.file, "part 4", node + 1)) >= 0;) {
            float scale = property(&run.file, node, "scale", (step + 0.01) / RATE).x;
            assert_true(scale == 0 || scale == 1);
            mb_vec3 radiance = radiance_of(material_of(&run.file, node));
            shown += scale == 1;
            assert_true(scale == 0 ||
                        mb_length(radiance - mb_led_radiance(true_led(step))) < 1e-5f);
        }
        assert_int_equal(shown, 1);
    }
    finish(&run);
}

static void the_camera_sees_what_the_films_does_even_around_a_cut(void **folder)
{
    exported run = export_run(*folder, 0.5, INFINITY);
    const cJSON *lens = member(member(run.file.json, "cameras")->child, "perspective");
    float half_height = (float)tan(member(lens, "yfov")->valuedouble / 2);
    float half_width = half_height * (float)member(lens, "aspectRatio")->valuedouble;
    const double film_times[] = {1.2, 1.5, 2.1, 2.7, 2.708, 2.711, 2.72, 6};
    for (int i = 0; i < MB_COUNT(film_times); i++) {
        Frame frame = {.width = 300, .height = 400};
        mb_aim_frame(&frame, mb_camera_shot(&run.camera, film_times[i]));
        mb_pose pose =
            world_pose(&run.file, find_node(&run.file, "camera", 0), film_times[i] - 1.2);
        mb_vec3 corner = mb_rotate(pose.rotation, MB_VEC3(-half_width, half_height, -1));
        assert_near(mb_length(pose.position - frame.eye.xyz), 0, 1e-3);
        assert_near(mb_length(corner - frame.corner.xyz), 0, 1e-4);
    }
    finish(&run);
}

static void the_lights_are_the_renderers_softboxes(void **folder)
{
    exported run = export_run(*folder, 0, 0);
    Studio studio = mb_light_studio((mb_bounds){-1, 1});
    const Lamp *lamps = studio.softboxes;
    for (int i = 0; i < MB_COUNT(studio.softboxes); i++) {
        int panel = numbered(&run.file, "softbox", i);
        assert_near(mb_length(world_pose(&run.file, panel, 0).position - lamps[i].center.xyz), 0,
                    1e-5);
        assert_near(mb_length(radiance_of(material_of(&run.file, panel)) - lamps[i].radiance.xyz),
                    0, 1e-4);
        mb_vec3 back =
            mb_rotate(world_pose(&run.file, numbered(&run.file, "sun", i), 0).rotation, MB_Z);
        assert_near(mb_dot(back, mb_normalize(lamps[i].center.xyz)), 1, 1e-5);
    }
    finish(&run);
}

static void a_marbles_texture_is_the_renderers_swirl(void **folder)
{
    exported run = export_run(*folder, 0, 0);
    const glb *file = &run.file;
    const cJSON *model =
        member(material_of(file, numbered(file, "marble", 1)), "pbrMetallicRoughness");
    const cJSON *texture = follow(file, member(model, "baseColorTexture"), "index", "textures");
    const cJSON *view =
        follow(file, follow(file, texture, "source", "images"), "bufferView", "bufferViews");
    g_autoptr(mb_image) image = vips_image_new_from_buffer(file->binary + whole(view, "byteOffset"),
                                                           whole(view, "byteLength"), "", NULL);
    assert_non_null(image);
    g_autofree mb_color *texels = vips_image_write_to_memory(image, NULL);
    for (int i = 0; i < image->Xsize * image->Ysize; i += 37) {
        div_t at = div(i, image->Xsize);
        mb_vec3 normal =
            mb_sphere_point((at.rem + 0.5f) / image->Xsize, (at.quot + 0.5f) / image->Ysize);
        mb_vec3 albedo = mb_core_albedo(sample_cast().palette.colors[0], 1, normal);
        assert_near(mb_length(mb_color_to_linear(texels[i]) - albedo), 0, 0.01);
    }
    finish(&run);
}

static void an_empty_range_and_a_full_disk_are_errors(void **folder)
{
    exported run = export_run(*folder, 0, 0);
    mb_error error;
    const double ranges[][2] = {{6.1, 7}, {0.5, 0.4}, {NAN, 1}, {0, NAN}};
    for (int i = 0; i < MB_COUNT(ranges); i++) {
        assert_false(mb_export_gltf(run.recording, &run.camera, ranges[i][0], ranges[i][1], *folder,
                                    (mb_progress){0}, &error));
        assert_error(error, MB_BAD_INPUT, "lasts 3 s");
    }
    assert_false(
        mb_export_gltf(run.recording, &run.camera, 0, 0, "/dev/full", (mb_progress){0}, &error));
    assert_error(error, MB_FAILED, "No space left");
    finish(&run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(marbles_and_parts_move_as_they_were_simulated),
        scratch_test(a_range_starts_at_zero_and_holds_no_more),
        scratch_test(one_instant_is_a_scene_without_animation),
        scratch_test(an_led_shows_its_recorded_colour_and_no_other),
        scratch_test(the_camera_sees_what_the_films_does_even_around_a_cut),
        scratch_test(the_lights_are_the_renderers_softboxes),
        scratch_test(a_marbles_texture_is_the_renderers_swirl),
        scratch_test(an_empty_range_and_a_full_disk_are_errors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
