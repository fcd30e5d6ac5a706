// Files as version 1 wrote them, which every later version must open. Never change a sample or a
// value here to make a test pass: see "Keeping old files" in docs/formats.md.
#include "cli/shell.h"
#include "derby/board/folder.h"
#include "episode/episode.h"
#include "picture/palette.h"
#include "recording/recording.h"

static int enter(void **state)
{
    if (inside_enter(state) != 0 || !g_setenv("SAMPLES", SAMPLES, TRUE))
        return -1;
    shell(0, "cp -R \"$SAMPLES\"/1/* .");
    return 0;
}

#define sample_test(name) cmocka_unit_test_setup_teardown(name, enter, inside_leave)

static void assert_printed(const char *key, const char *expected_json)
{
    cJSON *json = cJSON_Parse(shell_out);
    g_autofree char *value = cJSON_PrintUnformatted(cJSON_GetObjectItem(json, key));
    cJSON_Delete(json);
    assert_string_equal(value ? value : "", expected_json);
}

static void an_episode_and_its_palette(void **state)
{
    (void)state;
    mb_error error;
    g_auto(mb_episode) episode;
    assert_ok(mb_episode_read("episode", NULL, mb_machines, &episode, &error), error);
    assert_string_equal(episode.machine->name, "sorter");
    assert_string_equal(episode.picture, "episode/picture.png");
    assert_true(episode.lanes == 3 && episode.rows == 2 && episode.groups == 1);
    assert_true(episode.max_length == 90 && episode.seed == 7);
    mb_picture_style style = episode.style;
    assert_true(style.colors == 3 && style.dither && style.fit && style.zoom == 1);
    assert_true(style.focus_x == 0.25f && style.focus_y == 0.75f);
    assert_memory_equal(&style.background, "\x10\x20\x30", 3);

    const mb_film_style *film = &episode.film;
    mb_clock clock = film->direction.clock;
    assert_true(film->width == 1920 && film->height == 1080);
    assert_true(clock.fps == 60 && clock.flash == 0 && clock.hold == 2.5);
    assert_string_equal(film->title, "Café #1");
    assert_string_equal(film->caption, "Two\\nlines");
    assert_string_equal(film->music, "episode/song.mp3");
    assert_true(film->music_gain == -6 && film->cover_time == 4);
    const mb_camera_key *keys = film->direction.keys;
    assert_int_equal(film->direction.key_count, 2);
    assert_string_equal(keys[0].landmark, "hopper");
    assert_true(keys[0].time == 0 && keys[0].zoom == 2 && keys[0].yaw == -20 &&
                keys[0].pitch == 10);
    assert_true(keys[1].time == -1 && keys[1].from_end && keys[1].cut);
    assert_memory_equal(keys[1].shift, ((float[]){1, 2, 3}), sizeof keys[1].shift);

    g_autoptr(GArray) colors = mb_palette_read(episode.palette, &error);
    assert_ok(colors, error);
    assert_int_equal(colors->len, 3);
    assert_memory_equal(colors->data, "\xff\x88\x00\x11\x22\x55\xff\xff\xff", 9);
}

static double weigh(mb_vec3 vector)
{
    return vector.x + 2.0 * vector.y + 3.0 * vector.z;
}

// Sums stand for the thousands of numbers in the files. Rounding alone may move them.
#define assert_sum(sum, expected) assert_near(sum, expected, 1e-5 * fabs((double)(expected)))

static void assert_parts(const mb_cast *cast)
{
    double kinds = 0, sizes = 0, poses = 0, motions = 0;
    for (int i = 0; i < cast->part_count; i++) {
        const mb_part *part = &cast->parts[i];
        kinds += (i + 1) * (part->shape + 4 * part->material + 3 * part->trim + 5 * part->led);
        sizes += weigh(part->half_size) +
                 weigh(MB_VEC3(part->radius, part->half_length, part->wall)) +
                 weigh(MB_VEC3(part->half_slot, part->bend_radius, part->half_bend));
        poses += weigh(mb_to_world(part->pose, MB_VEC3(1, 2, 3)));
        motions += part->motion.kind * part->motion.gear + part->motion.drive +
                   weigh(part->motion.axis + 2 * part->motion.pivot);
    }
    assert_sum(kinds, 90593);
    assert_sum(sizes, 85.15186);
    assert_sum(poses, 827.0929);
    assert_sum(motions, 266.2396);
}

static void assert_tracks(const mb_recording *recording)
{
    const mb_cast *cast = mb_recording_cast(recording);
    double positions = 0, rotations = 0, drives = 0, leds = 0;
    for (int step = 0; step <= mb_recording_duration(recording) * cast->step_rate; step++) {
        double time = (double)step / cast->step_rate;
        for (int i = 0; i < cast->marble_count; i++) {
            mb_pose pose = mb_recording_marble(recording, i, time);
            positions += (i + 1) * weigh(pose.position);
            rotations += weigh(mb_rotate(pose.rotation, MB_VEC3(1, 2, 3)));
        }
        for (int i = 0; i < cast->drive_count; i++)
            drives += (i + 1) * mb_recording_drive(recording, i, time);
        for (int i = 0; i < cast->led_count; i++) {
            mb_color led = mb_recording_led(recording, i, time);
            leds += weigh(MB_VEC3(led.r, led.g, led.b));
        }
    }
    assert_sum(positions, 139298.4);
    assert_sum(rotations, -32753.77);
    assert_sum(drives, 4688706);
    assert_sum(leds, 6035595);
}

static void assert_contacts(const mb_recording *recording)
{
    size_t count;
    double hits = 0, rubs = 0;
    for (const mb_hit *hit = mb_recording_hits(recording, &count); count-- > 0; hit++)
        hits += hit->time * hit->speed + weigh(hit->position) + hit->materials[0] +
                2 * hit->materials[1];
    for (const mb_rub *rub = mb_recording_rubs(recording, &count); count-- > 0; rub++)
        rubs += rub->time * rub->speed + weigh(rub->position) + rub->load + rub->material;
    assert_sum(hits, 1808.984);
    assert_sum(rubs, 3732.895);
}

static void a_recording(void **state)
{
    (void)state;
    mb_error error;
    mb_recording *recording = mb_recording_open("episode/out", &error);
    assert_ok(recording, error);
    const mb_cast *cast = mb_recording_cast(recording);
    assert_true(cast->step_rate == 480 && cast->marble_radius == 0.05f && !cast->painted);
    assert_near(mb_recording_duration(recording), 4807 / 480.0, 1e-9);
    mb_bounds picture = mb_recording_landmark(recording, "picture")->bounds;
    assert_sum(weigh(picture.low) + 2 * weigh(picture.high), 1.1312);
    assert_parts(cast);
    assert_tracks(recording);
    assert_contacts(recording);
    mb_recording_close(recording);
}

// Which also needs its inputs.sha256 to be taken as fresh.
static void a_bake_is_used_as_it_is(void **state)
{
    (void)state;
    shell(0, "marbles export episode --from 1 --to 1 -o marbles.csv");
    assert_file_holds("marbles.csv", "time,marble,x,y,z,color\n"
                                     "1.000000,0,-0.1070,2.4012,-0.0578,#112255\n"
                                     "1.000000,1,-0.0023,2.4012,-0.0578,#ffffff\n"
                                     "1.000000,2,0.1023,2.4012,-0.0578,#ffffff\n"
                                     "1.000000,3,-0.1059,2.3787,0.0630,#ff8800\n"
                                     "1.000000,4,0.0031,2.3786,0.0628,#112255\n"
                                     "1.000000,5,0.1090,2.3787,0.0630,#ff8800\n");
    shell(0, "marbles render episode --cover --size 64x36 --quality draft -o cover.png");
}

static void a_module_and_its_art(void **state)
{
    (void)state;
    mb_error error;
    mb_library *library = mb_library_load_alone("modules", &error);
    assert_ok(library, error);
    const mb_module *module = library->modules.items;
    assert_true(module->height == 12 && module->place == MB_PLACE_LOWER);
    assert_int_equal(module->prop_count, 8);
    assert_int_equal(module->hash, 0xdcacad7f6d5b46f8); // of every segment
    mb_library_destroy(library);
    shell(0, "marbles race --modules modules --seed 1 -o race.html");
}

static void a_receipt_verifies(void **state)
{
    (void)state;
    shell(0, "marbles draw verify draw/receipt.txt --commitment draw/commitment.txt --json");
    assert_printed("winners", "[\"Élan\",\"Red fox\"]");
    assert_printed("alternates", "[\"熊猫\",\"Owl; barn\"]");
}

static void a_commitment_and_its_secret_give_that_receipt(void **state)
{
    (void)state;
    shell(0, "mv draw/receipt.txt . && "
             "marbles draw run draw --value $(sed -n 's/^value: //p' receipt.txt) && "
             "cmp receipt.txt draw/receipt.txt");
}

static void a_list_of_names_gives_that_commitment_its_people(void **state)
{
    (void)state;
    assert_prints("marbles draw commit new --names names.csv >/dev/null && "
                  "sed -n '/^people/,$p' new/commitment.txt",
                  "people: 4\n250 x Red fox\n1 x Owl; barn\n200 x Élan\n50 x 熊猫\n");
}

static void replay_links(void **state)
{
    (void)state;
    shell(0, "marbles race --link $(cat link.txt) --json");
    assert_printed("order", "[\"熊猫\",\"Red fox\",\"Élan\"]");
    assert_printed("hash", "\"642d152b4a6dc824\"");
    shell(0, "marbles race --link $(cat numbered-link.txt) --json");
    assert_printed("winners", "[\"Marble 4\"]");
    assert_printed("hash", "\"fd60ceb3ff61aef0\"");
}

static void books_replay(void **state)
{
    (void)state;
    assert_prints(
        "marbles books check books --json | tr -d ' \\t' | grep '^\"\\(books\\|payout\\)' | xargs",
        "books:20, payout:5.8, books:20, payout:1.9, books:20, payout:29,\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sample_test(an_episode_and_its_palette),
        sample_test(a_recording),
        sample_test(a_bake_is_used_as_it_is),
        sample_test(a_module_and_its_art),
        sample_test(a_receipt_verifies),
        sample_test(a_commitment_and_its_secret_give_that_receipt),
        sample_test(a_list_of_names_gives_that_commitment_its_people),
        sample_test(replay_links),
        sample_test(books_replay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
