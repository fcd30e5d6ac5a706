#include "recording/cast.h"
#include "recording/container.h"
#include "recording/sample_run.h"

// In the order of mb_container_kind.
static const char *const names[] = {"scene.bin", "colors.bin", "trajectory.bin", "kinematics.bin",
                                    "hits.bin"};

static char *read_whole(const char *folder, const char *name, size_t *size)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    char *bytes = NULL;
    assert_true(g_file_get_contents(path, &bytes, size, NULL));
    return bytes;
}

static void write_whole(const char *folder, const char *name, const char *bytes, size_t size)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    assert_true(g_file_set_contents(path, bytes, (gssize)size, NULL));
}

static void assert_refused(const char *folder, const char *name, const char *reason)
{
    mb_error error;
    assert_null(mb_recording_open(folder, &error));
    assert_error(error, MB_BAD_INPUT, name);
    assert_error(error, MB_BAD_INPUT, reason);
}

static void assert_same_vec3(mb_vec3 a, mb_vec3 b)
{
    assert_memory_equal(&a, &b, 3 * sizeof(float));
}

static void assert_same_part(const mb_part *a, const mb_part *b)
{
    assert_same_vec3(a->pose.position, b->pose.position);
    assert_memory_equal(&a->pose.rotation, &b->pose.rotation, sizeof(mb_quat));
    assert_same_vec3(a->half_size, b->half_size);
    assert_same_vec3(a->motion.axis, b->motion.axis);
    assert_same_vec3(a->motion.pivot, b->motion.pivot);
    assert_true(a->motion.kind == b->motion.kind && a->motion.drive == b->motion.drive &&
                a->motion.gear == b->motion.gear);
    assert_memory_equal(&a->shape, &b->shape,
                        offsetof(mb_part, trim) + sizeof a->trim - offsetof(mb_part, shape));
}

static void the_cast_comes_back_exactly(void **folder)
{
    mb_recording *recording = open_sample_run(*folder, 10);
    const mb_cast *cast = mb_recording_cast(recording);
    mb_cast truth = sample_cast();
    assert_memory_equal(cast, &truth, offsetof(mb_cast, palette) + sizeof truth.palette);
    assert_false(cast->painted);
    assert_memory_equal(cast->marble_colors, truth.marble_colors, MARBLES);
    for (int i = 0; i < truth.part_count; i++)
        assert_same_part(&cast->parts[i], &truth.parts[i]);
    assert_same_vec3(mb_recording_landmark(recording, "rail")->bounds.low, MB_VEC3(-1, -2, -3));
    assert_same_vec3(mb_recording_landmark(recording, "rail")->bounds.high, MB_VEC3(4, 5, 6));
    assert_null(mb_recording_landmark(recording, "rai"));
    mb_recording_close(recording);
}

static void colours_are_written_before_the_first_step(void **folder)
{
    mb_error error;
    mb_cast cast = sample_cast();
    mb_recorder_destroy(mb_recorder_create(*folder, &cast, &error));
    assert_refused(*folder, "trajectory.bin", "No such file");
}

static void only_a_painted_run_takes_its_colours_at_the_end(void **folder)
{
    mb_error error;
    mb_cast cast = sample_cast();
    const uint8_t colors[MARBLES] = {0, 1, 1, 0, 1};
    mb_recorder *recorder = mb_recorder_create(*folder, &cast, &error);
    assert_false(mb_recorder_paint(recorder, colors, &error));
    assert_error(error, MB_FAILED, "cannot be painted");
    mb_recorder_destroy(recorder);

    cast.painted = true;
    cast.marble_colors = NULL;
    recorder = mb_recorder_create(*folder, &cast, &error);
    mb_instant now;
    assert_ok(mb_instant_create(&now, &cast, &error), error);
    mb_instant_view view = {now.positions, now.rotations, now.drives, now.leds};
    assert_ok(mb_recorder_add(recorder, view, NULL, 0, &error), error);
    assert_false(mb_recorder_finish(recorder, &error));
    assert_error(error, MB_FAILED, "never painted");
    assert_ok(mb_recorder_paint(recorder, colors, &error) && mb_recorder_finish(recorder, &error),
              error);
    mb_instant_destroy(&now);
    mb_recorder_destroy(recorder);

    mb_recording *recording = mb_recording_open(*folder, &error);
    assert_ok(recording, error);
    assert_true(mb_recording_cast(recording)->painted);
    assert_true(mb_recording_marble(recording, 0, 0).rotation.w == 1); // it was recorded as zeros
    assert_memory_equal(mb_recording_cast(recording)->marble_colors, colors, MARBLES);
    mb_recording_close(recording);
}

static void one_run_always_gives_the_same_bytes(void **folder)
{
    for (int i = 0; i < MB_COUNT(names); i++) {
        size_t sizes[2];
        record_sample_run(*folder, 300);
        g_autofree char *first = read_whole(*folder, names[i], &sizes[0]);
        record_sample_run(*folder, 300);
        g_autofree char *second = read_whole(*folder, names[i], &sizes[1]);
        assert_int_equal(sizes[0], sizes[1]);
        assert_memory_equal(first, second, sizes[0]);
    }
}

static void short_damaged_and_newer_files_are_refused_by_name(void **folder)
{
    record_sample_run(*folder, 300);
    for (int i = 0; i < MB_COUNT(names); i++) {
        size_t size = 0;
        g_autofree char *bytes = read_whole(*folder, names[i], &size);
        const size_t places[] = {0, 7, 12, size / 2, size - 1};
        for (int j = 0; j < MB_COUNT(places); j++) {
            write_whole(*folder, names[i], bytes, places[j]);
            assert_refused(*folder, names[i], "cut short");
            bytes[places[j]] ^= 1;
            write_whole(*folder, names[i], bytes, size);
            assert_refused(*folder, names[i], "damaged");
            bytes[places[j]] ^= 1;
        }
        bytes[8]++;
        write_whole(*folder, names[i], bytes, size);
        assert_refused(*folder, names[i], "newer");
        bytes[8]--;
        write_whole(*folder, names[i], bytes, size);
    }
}

// Saves the files again, with good checksums, after putting a word or flipping bits in one's
// content. False if the place is past its end.
static bool change_content(const char *folder, mb_container_kind changed, int place,
                           const void *word, uint8_t flipped)
{
    mb_chain from = {.folder = folder}, to = from;
    bool inside = false;
    for (mb_container_kind kind = 0; kind <= MB_HITS_FILE; kind++) {
        mb_error error;
        mb_container good = {0};
        assert_ok(mb_container_load(&good, &from, kind, &error), error);
        mb_writer content = {0};
        mb_put_bytes(&content, good.content, (int)(good.reader.end - good.reader.at));
        if (kind == changed && (inside = place < content.count)) {
            if (word)
                memcpy(content.items + place, word, 4);
            content.items[place] ^= flipped;
        }
        assert_ok(mb_container_save(&to, kind, &content, &error), error);
        mb_container_destroy(&good);
    }
    return inside;
}

static void replace_content(const char *folder, mb_container_kind kind, int place, const void *word)
{
    assert_true(change_content(folder, kind, place, word, 0));
}

// The other bake has the same counts and length, and differs only in its marbles' size.
static void a_file_from_another_bake_is_refused(void **folder)
{
    for (int i = 0; i < MB_COUNT(names); i++) {
        record_sample_run(*folder, 30);
        size_t size = 0;
        g_autofree char *bytes = read_whole(*folder, names[i], &size);
        replace_content(*folder, MB_SCENE_FILE, 4, &(float){0.04f});
        mb_error error;
        mb_recording *other = mb_recording_open(*folder, &error);
        assert_ok(other, error);
        mb_recording_close(other);
        write_whole(*folder, names[i], bytes, size);
        assert_refused(*folder, names[i], "from different bakes");
    }
}

static void assert_indices_are_valid(const mb_recording *recording)
{
    const mb_cast *cast = mb_recording_cast(recording);
    for (int i = 0; i < cast->marble_count; i++)
        assert_between(cast->marble_colors[i], 0, cast->palette.count - 1);
    for (const mb_part *part = cast->parts; part < cast->parts + cast->part_count; part++) {
        assert_between(part->shape, 0, MB_ELBOW);
        assert_between(part->material, 0, MB_MATERIAL_COUNT - 1);
        assert_between(part->motion.drive, 0, cast->drive_count - 1);
        assert_between(part->led, 0, cast->led_count - 1);
    }
    size_t count = 0;
    const mb_hit *hits = mb_recording_hits(recording, &count);
    for (size_t i = 0; i < count; i++) {
        assert_between(hits[i].time, i ? hits[i - 1].time : 0, mb_recording_duration(recording));
        assert_between(MAX(hits[i].materials[0], hits[i].materials[1]), 0, MB_MATERIAL_COUNT - 1);
    }
    const mb_rub *rubs = mb_recording_rubs(recording, &count);
    for (size_t i = 0; i < count; i++) {
        assert_between(rubs[i].material, 0, MB_MATERIAL_COUNT - 1);
        assert_true(isfinite(rubs[i].load) && isfinite(rubs[i].speed));
    }
    mb_instant instant;
    mb_error error;
    assert_ok(mb_instant_create(&instant, cast, &error), error);
    double time = mb_recording_duration(recording) * 0.9;
    mb_recording_sample_parts(recording, time, &instant);
    for (int i = 0; i < cast->marble_count; i++)
        assert_true(isfinite(mb_recording_marble(recording, i, time).rotation.w));
    mb_instant_destroy(&instant);
}

// A checksum cannot catch a file that was written wrong.
static void wrong_content_under_a_good_checksum_is_refused_or_harmless(void **folder)
{
    record_sample_run(*folder, 30);
    for (mb_container_kind kind = 0; kind <= MB_HITS_FILE; kind++) {
        for (int place = 0; change_content(*folder, kind, place, NULL, 0xd1); place++) {
            mb_error error;
            mb_recording *recording = mb_recording_open(*folder, &error);
            if (recording)
                assert_indices_are_valid(recording);
            else
                assert_error(error, MB_BAD_INPUT, "is damaged");
            mb_recording_close(recording);
            change_content(*folder, kind, place, NULL, 0xd1);
        }
    }
}

static void numbers_that_nothing_could_be_drawn_from_are_refused(void **folder)
{
    enum {
        FIRST_PART = 32,
        WHEEL_PART = FIRST_PART + 116
    };
    const struct {
        mb_container_kind kind;
        int place;
        float value;
    } cases[] = {
        {MB_SCENE_FILE, 4, 1e-30f},              // the marbles' radius
        {MB_SCENE_FILE, FIRST_PART + 16, 1e30f}, // a position
        {MB_SCENE_FILE, FIRST_PART + 40, 0},     // leaves no rotation
        {MB_SCENE_FILE, WHEEL_PART + 64, 2},     // an axis of spin
        {MB_KINEMATICS_FILE, 4, 1e30f},          // a drive's unit
    };
    for (int i = 0; i < MB_COUNT(cases); i++) {
        record_sample_run(*folder, 10);
        replace_content(*folder, cases[i].kind, cases[i].place, &cases[i].value);
        assert_refused(*folder, names[cases[i].kind], "damaged");
    }
    record_sample_run(*folder, 10);
    replace_content(*folder, MB_TRAJECTORY_FILE, 0, &(int){INT_MAX}); // the last step
    assert_refused(*folder, "trajectory.bin", "damaged");
}

static void a_count_makes_no_room_that_its_file_could_not_fill(void **folder)
{
    record_sample_run(*folder, 10);
    replace_content(*folder, MB_SCENE_FILE, 12, &(int){1 << 20}); // of parts
    mb_cast cast = {0};
    mb_error error;
    assert_false(mb_cast_load(&cast, &(mb_chain){.folder = *folder}, &error));
    assert_error(error, MB_BAD_INPUT, "scene.bin is damaged");
    assert_null(cast.parts);
    mb_cast_destroy(&cast);
}

static void the_recorder_refuses_what_it_could_not_give_back(void **folder)
{
    mb_error error;
    mb_cast cast = sample_cast();
    cast.drive_count--;
    assert_null(mb_recorder_create(*folder, &cast, &error));
    assert_error(error, MB_FAILED, "out of range");

    cast = sample_cast();
    g_autofree char *missing = g_build_filename(*folder, "missing", NULL);
    assert_null(mb_recorder_create(missing, &cast, &error));
    assert_error(error, MB_FAILED, "missing/scene.bin");

    mb_recorder *recorder = mb_recorder_create(*folder, &cast, &error);
    mb_instant instant;
    assert_ok(mb_instant_create(&instant, &cast, &error), error);
    instant.positions[2].z = NAN;
    mb_instant_view view = {instant.positions, instant.rotations, instant.drives, instant.leds};
    assert_false(mb_recorder_add(recorder, view, NULL, 0, &error));
    assert_error(error, MB_FAILED, "not a number");
    assert_false(mb_recorder_finish(recorder, &error));
    mb_instant_destroy(&instant);
    mb_recorder_destroy(recorder);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(the_cast_comes_back_exactly),
        scratch_test(colours_are_written_before_the_first_step),
        scratch_test(only_a_painted_run_takes_its_colours_at_the_end),
        scratch_test(one_run_always_gives_the_same_bytes),
        scratch_test(short_damaged_and_newer_files_are_refused_by_name),
        scratch_test(a_file_from_another_bake_is_refused),
        scratch_test(wrong_content_under_a_good_checksum_is_refused_or_harmless),
        scratch_test(numbers_that_nothing_could_be_drawn_from_are_refused),
        scratch_test(a_count_makes_no_room_that_its_file_could_not_fill),
        scratch_test(the_recorder_refuses_what_it_could_not_give_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
