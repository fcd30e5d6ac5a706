#include "derby/art/show.h"
#include "sample.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(mb_show, mb_show_destroy)

static const mb_screen phone = {1080, 1920, .covered = 300};

static mb_show *start(const mb_art *art, uint64_t seed, int marbles)
{
    mb_error error;
    mb_show *show = mb_show_create(art, (mb_race_setup){seed, .marbles = marbles}, &error);
    assert_ok(show, error);
    for (int i = 0; i < marbles; i++)
        show->runners[i].name_width = 4;
    return show;
}

static double hue(double red, double green, double blue)
{
    return atan2(sqrt(3) * (green - blue), 2 * red - green - blue);
}

static void skins_keep_the_hue_and_differ(void **state)
{
    (void)state;
    mb_display display = {0};
    static uint8_t pixels[MB_SKIN_COUNT][28 * 28 * 4], gloss[28 * 28 * 4];
    for (int i = 0; i < MB_MARBLE_COLORS * MB_SKIN_COUNT; i++) {
        mb_marble_look look = {i / MB_SKIN_COUNT, i % MB_SKIN_COUNT};
        mb_display_clear(&display);
        mb_display_marble(&display, look, 0, 11.3f, 1.5f, 1);
        const mb_draw *draws = display.draws.items;
        assert_near(draws[0].amount, look.skin == MB_SKIN_STEELIE ? 0 : 1.5, 0);
        assert_near(draws[1].amount, 0, 0);
        assert_int_equal(mb_sprite_size(draws[0].first), 28);
        mb_sprite_shade(draws[0].first, pixels[look.skin]);
        mb_sprite_shade(draws[1].first, gloss);
        mb_rgba color = mb_look_color(look);
        double wanted = hue(color >> 24, color >> 16 & 255, color >> 8 & 255), area = 0;
        for (size_t at = 0; at < sizeof gloss; at += 4) {
            const uint8_t *pixel = pixels[look.skin] + at;
            assert_near(remainder(hue(pixel[0], pixel[1], pixel[2]) - wanted, 2 * G_PI), 0, 0.12);
            assert_true(gloss[at] == gloss[at + 1] && gloss[at] == gloss[at + 2]);
            area += pixel[3] / 255.0;
        }
        assert_near(sqrt(area / G_PI) * draws[0].width / 28, 11.3, 0.03);
        for (int other = 0; other < look.skin; other++)
            assert_memory_not_equal(pixels[other], pixels[look.skin], sizeof gloss);
    }
    mb_display_free(&display);
}

static void scrubbing_shows_the_kernels_own_race(void **state)
{
    (void)state;
    mb_error error;
    g_autoptr(mb_art) art = builtin_art();
    g_autoptr(mb_show) show = start(art, 7, 6);
    mb_race *race = mb_race_create(art->library, (mb_race_setup){.seed = 7}, &error);
    mb_disc discs[6];
    for (int step = 0; step < 10 * MB_RACE_HZ; step++)
        mb_race_step(race);
    mb_race_discs(race, discs);
    const double times[] = {3.21, 500, -1, NAN, 20, 9.999, 10};
    for (int i = 0; i < MB_COUNT(times); i++) {
        mb_show_seek(show, times[i]);
        assert_true(mb_show_draw(show, &phone));
    }
    // The leader's two sprites are the last thing drawn.
    const mb_draw *sprite = &show->display.draws.items[show->display.draws.count - 2];
    const mb_disc *leader = &discs[show->ranking[0]];
    mb_xy point = mb_view_point(&show->view, MB_XY(sprite->x, sprite->y));
    assert_int_equal(sprite->kind, MB_DRAW_SPRITE);
    assert_near(mb_xy_length(point - MB_XY(leader->x, leader->y)), 0, 1e-3);
    for (int i = 0; i < 6; i++)
        assert_true(show->runners[i].y == discs[i].y && show->runners[i].roll == discs[i].roll &&
                    discs[i].y <= leader->y);
    assert_ok(mb_race_run(race, &error), error);
    mb_show_seek(show, 200);
    assert_int_equal(show->finished, 6);
    assert_memory_equal(show->ranking, mb_race_standing(race)->order, 6 * sizeof(int));
    mb_race_destroy(race);
}

static void watch_the_leader(const mb_art *art, uint64_t seed, int marbles, mb_screen screen)
{
    g_autoptr(mb_show) show = start(art, seed, marbles);
    mb_show_aim(show, &screen);
    float slowest = 1, least = INFINITY, most = 0;
    while (!show->finished) {
        float scale = show->view.scale;
        slowest = mb_min(slowest, mb_show_pace(show));
        mb_show_seek(show, show->time + mb_show_pace(show) / 30);
        mb_show_aim(show, &screen);
        const mb_runner *leader = &show->runners[show->ranking[0]];
        mb_xy pixel = mb_view_pixel(&show->view, MB_XY(leader->x, leader->y));
        assert_between(pixel.x, 0, screen.width);
        assert_between(pixel.y, screen.covered, screen.height);
        assert_near(show->view.scale / scale, 1, 0.02);
        least = mb_min(least, scale);
        most = mb_max(most, scale);
    }
    assert_between(slowest, 0.2, 0.3);
    assert_true(screen.calm ? most == least : most > 1.1f * least);
}

static void the_camera_eases_and_never_loses_the_leader(void **state)
{
    (void)state;
    g_autoptr(mb_art) art = builtin_art();
    for (int seed = 1; seed <= 12; seed++) {
        watch_the_leader(art, seed, 6, phone);
        watch_the_leader(art, seed, seed % 4 ? 2 : 50, (mb_screen){1280, 720, .calm = seed == 1});
    }
}

static void labels_find_room_and_the_pick_has_one(void **state)
{
    (void)state;
    g_autoptr(mb_art) art = builtin_art();
    g_autoptr(mb_show) show = start(art, 3, 100);
    show->picked = 42;
    for (int time = 0; time < 24; time += 2) {
        mb_show_seek(show, time);
        assert_true(mb_show_draw(show, &phone));
        mb_box boxes[100];
        int count = 0;
        for (const mb_draw *draw = show->display.draws.items;
             draw < show->display.draws.items + show->display.draws.count; draw++) {
            if (draw->kind != MB_DRAW_TEXT)
                continue;
            const mb_draw *pill = draw - 2;
            boxes[count] =
                (mb_box){{pill->x, pill->y}, {pill->x + pill->width, pill->y + pill->height}};
            assert_between(pill->x, 0, phone.width - pill->width);
            for (int i = 0; i < count; i++)
                assert_false(mb_boxes_meet(boxes[i], boxes[count], 0));
            count++;
        }
        assert_between(count, 1, 10);
        assert_near(show->labels[42].opacity, 1, 0);
    }
}

static void a_frame_holds_only_what_is_on_screen(void **state)
{
    (void)state;
    g_autoptr(mb_art) art = builtin_art();
    g_autoptr(mb_show) show = start(art, 5, 6);
    mb_show_seek(show, 15);
    assert_true(mb_show_draw(show, &(mb_screen){540, 960, .transparent = true}));
    int points = 0;
    for (int i = 0; i < show->display.points.count; i++) {
        mb_xy point = mb_view_point(&show->view, show->display.points.items[i]);
        if (isnan(point.x))
            continue;
        points++;
        assert_between(point.x, -0.39, MB_BOARD_WIDTH + 0.69);
        assert_between(show->display.points.items[i].y, -960, 2 * 960);
    }
    assert_between(points, 100, 5000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(skins_keep_the_hue_and_differ),
        cmocka_unit_test(scrubbing_shows_the_kernels_own_race),
        cmocka_unit_test(the_camera_eases_and_never_loses_the_leader),
        cmocka_unit_test(labels_find_room_and_the_pick_has_one),
        cmocka_unit_test(a_frame_holds_only_what_is_on_screen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
