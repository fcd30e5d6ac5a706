// `export` and `soundtrack` as a user types them. Both follow the episode's camera.
#include <sndfile.h>

#include "cli/shell.h"
#include "export/glb_reader.h"

static int bake_once(void **state)
{
    if (inside_enter(state) != 0)
        return -1;
    shell(0, "marbles new e --picture procedural:sunset --lanes 4 --rows 4 && marbles bake e");
    return 0;
}

static void a_scene_has_every_marble_and_the_episodes_frame(void **state)
{
    (void)state;
    shell(0, "cp -r e wide && echo 'aspect = 16:9' >> wide/episode.ini");
    assert_prints("marbles export wide -o WIDE.GLB --from 1 --to 2", "wrote WIDE.GLB\n");
    glb file = open_glb("WIDE.GLB");
    assert_true(find_node(&file, "marble 15", 0) >= 0 && find_node(&file, "marble 16", 0) < 0);
    const cJSON *lens = member(member(file.json, "cameras")->child, "perspective");
    assert_near(member(lens, "aspectRatio")->valuedouble, 16 / 9.0, 1e-6);
    close_glb(&file);
    assert_bad_input(
        "marbles export e -o e.gltf",
        "cannot export 'e.gltf'; end the name with .glb for a scene or .csv for a table");
}

static void only_our_own_files_are_replaced_unasked(void **state)
{
    (void)state;
    shell(0, "for f in a.glb a.csv a.glb a.csv; do marbles export e --to 0 -o $f || exit; done");
    put_file("theirs.glb", "glTF from Blender");
    put_file("theirs.csv", "name,score\n");
    shell(2, "marbles export e --to 0 -o theirs.glb");
    shell(2, "marbles export e --to 0 -o theirs.csv");
    assert_file_holds("theirs.glb", "glTF from Blender");
    assert_file_holds("theirs.csv", "name,score\n");
    shell(0, "marbles export e --to 0 -o theirs.glb --force && cmp a.glb theirs.glb");
}

// Of one second of the film.
static double energy_at(SNDFILE *file, int second)
{
    g_autofree float *samples = g_new(float, 2 * 48000UL);
    sf_seek(file, second * 48000L, SEEK_SET);
    assert_int_equal(sf_readf_float(file, samples, 48000), 48000);
    double sum = 0;
    for (int i = 0; i < 2 * 48000; i++)
        sum += samples[i] * samples[i];
    return sum;
}

// How much louder the third second is than the second, in dB.
static double rise_with(const char *camera)
{
    g_autofree char *command = g_strdup_printf(
        "rm -rf k && cp -r e k && echo 'camera = %s' >> k/episode.ini && marbles soundtrack k",
        camera);
    shell(0, command);
    SNDFILE *file = sf_open("k/out/soundtrack.wav", SFM_READ, &(SF_INFO){0});
    double rise = 10 * log10(energy_at(file, 2) / energy_at(file, 1));
    sf_close(file);
    return rise;
}

static void the_soundtrack_grows_louder_when_the_camera_comes_near(void **state)
{
    (void)state;
    double still = rise_with("0 machine");
    assert_between(rise_with("0 machine zoom 0.5, 2 cut wheel") - still, 2, 20);
    assert_between(rise_with("0 wheel, 2 cut machine zoom 0.5") - still, -20, -2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scene_has_every_marble_and_the_episodes_frame),
        cmocka_unit_test(only_our_own_files_are_replaced_unasked),
        cmocka_unit_test(the_soundtrack_grows_louder_when_the_camera_comes_near),
    };
    return cmocka_run_group_tests(tests, bake_once, inside_leave);
}
