// What one marble looks like, in every quality.
#include "stage.h"

#define FALL_SPEED 8.0f

enum {
    SIDE = 64,
    BYTES = 3 * SIDE * SIDE,
};

// A square frame `reach` metres each way from the origin, around two marbles of one colour.
static mb_recording *record_marbles(const char *folder, mb_color color, stage_script *script,
                                    float reach)
{
    mb_landmark machine = {{{-reach, -reach, -0.05f}, {reach, reach, 0}}, "machine"};
    mb_cast cast = {.marble_count = 2,
                    .landmark_count = 1,
                    .palette = {1, {color}},
                    .marble_colors = (uint8_t[]){0, 0},
                    .landmarks = &machine};
    return record_stage(folder, cast, script, 2);
}

static uint8_t *draw_at(const mb_recording *recording, mb_quality quality, double simulation_time)
{
    return draw_alone(recording, (mb_render_options){SIDE, SIDE, quality, 64, .workers = 1},
                      mb_clock_film_time(MB_USUAL_CLOCK, simulation_time));
}

// The first marble makes half a turn about z, rests, and makes another. Then the second replaces
// it.
static void turning(double time, mb_instant *now)
{
    float t = (float)time, away = mb_clamp(t - 1.7f, 0, 0.1f) * 10;
    now->positions[0] = MB_X * away;
    now->positions[1] = MB_X * (away - 1);
    float half_turns = mb_clamp(4 * t - 1, 0, 1) + mb_clamp(4 * t - 4, 0, 1);
    now->rotations[0] = mb_quat_about(MB_Z, MB_PI * half_turns);
    now->rotations[1] = MB_NO_ROTATION;
}

// If the core turned half round between two images, what one point gained its opposite lost.
static double half_turn_correlation(const uint8_t *before, const uint8_t *after)
{
    double product = 0, squares = 1;
    for (int y = SIDE / 4; y < 3 * SIDE / 4; y++) {
        for (int x = SIDE / 4; x < 3 * SIDE / 4; x++) {
            int here = 3 * (y * SIDE + x), opposite = BYTES - 3 - here;
            int gained = after[here] - before[here];
            product += gained * (before[opposite] - after[opposite]);
            squares += gained * gained;
        }
    }
    return product / squares;
}

static void a_core_turns_with_its_marble_and_is_like_no_other(void **state)
{
    mb_recording *recording = record_marbles(*state, (mb_color){170, 60, 40}, turning, 0.05f);
    for (mb_quality quality = MB_QUALITY_DRAFT; quality <= MB_QUALITY_REFERENCE; quality++) {
        uint8_t *start = draw_at(recording, quality, 0.1), *half = draw_at(recording, quality, 0.8);
        uint8_t *whole = draw_at(recording, quality, 1.5), *other = draw_at(recording, quality, 2);
        double noise = mean_difference(start, whole, BYTES);
        assert_between(noise, 0, quality == MB_QUALITY_REFERENCE ? 3 : 0.5);
        assert_between(half_turn_correlation(start, half), 0.6, 1);
        assert_between(mean_difference(start, other, BYTES), noise + 3, 255);
        g_free(start);
        g_free(half);
        g_free(whole);
        g_free(other);
    }
    mb_recording_close(recording);
}

static void falling(double time, mb_instant *now)
{
    now->positions[0] = MB_Y * FALL_SPEED * (1 - (float)time);
    now->positions[1] = MB_X;
    now->rotations[0] = now->rotations[1] = MB_NO_ROTATION;
}

// Of the columns between the highlights, whose own streaks end sharply.
static double red_at(const uint8_t *image, int y)
{
    double sum = 0;
    for (int x = SIDE / 2; x < SIDE / 2 + 6; x++)
        sum += mb_srgb_to_linear(image[3 * (y * SIDE + x)] / 255.0f);
    return sum / 6;
}

static void a_falling_marble_is_one_streak_as_long_as_half_a_frames_fall(void **state)
{
    const float reach = 0.15f, pixel = 2 * reach * 1.03f / SIDE;
    mb_recording *recording = record_marbles(*state, (mb_color){200, 30, 30}, falling, reach);
    for (mb_quality quality = MB_QUALITY_DRAFT; quality <= MB_QUALITY_REFERENCE; quality++) {
        uint8_t *image = draw_at(recording, quality, 1);
        double peak = red_at(image, SIDE / 2), dark = red_at(image, 0) + 0.02 * peak;
        int lit_rows = 0;
        for (int y = 1; y < SIDE; y++) {
            lit_rows += red_at(image, y) > dark;
            assert_near(red_at(image, y), red_at(image, y - 1), 0.22 * peak); // ghosts have edges
        }
        assert_near(lit_rows * pixel, 2 * STAGE_RADIUS + FALL_SPEED / 60 - 0.01, 0.02);
        g_free(image);
    }
    mb_recording_close(recording);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_core_turns_with_its_marble_and_is_like_no_other),
        scratch_test(a_falling_marble_is_one_streak_as_long_as_half_a_frames_fall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
