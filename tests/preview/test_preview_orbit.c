// A printed camera key, pasted into episode.ini, gives the view that was on show.
#include "episode.h"
#include "preview/orbit.h"

static void assert_alike(mb_shot a, mb_shot b)
{
    assert_between(mb_length(a.target - b.target), 0, 0.002); // m; a key's numbers are rounded
    assert_near(a.height / b.height, 1, 0.002);
    assert_near(a.yaw, b.yaw, MB_DEGREES(0.06));
    assert_near(a.pitch, b.pitch, MB_DEGREES(0.06));
}

static void assert_key_gives(const mb_production *production, mb_shot shot)
{
    g_autofree char *line = mb_orbit_key_line(production, shot, 41 / 30.0);
    assert_true(g_str_has_prefix(line, "camera = 1.36 "));
    set_film_keys(line);
    g_autoptr(mb_take) pasted =
        take_with(MB_KEY_ASPECT, production->episode.settings.values[MB_KEY_ASPECT]);
    assert_alike(mb_camera_shot(&pasted->production->camera, 41 / 30.0), shot);
}

static void every_shot_of_the_automatic_camera_has_a_key(void **state)
{
    (void)state;
    for (int wide = 0; wide < 2; wide++) {
        g_autoptr(mb_take) take = take_with(MB_KEY_ASPECT, wide ? "16:9" : "9:16");
        const mb_production *production = take->production;
        int frames = mb_production_frames(production);
        for (int frame = 0; frame < frames; frame += frames / 12) {
            mb_shot shot = mb_camera_shot(&production->camera, mb_frame_time(production, frame));
            assert_alike(mb_orbit(production, shot, (mb_nudge){0}), shot);
            assert_key_gives(production, shot);
        }
        set_film_keys("");
    }
}

static void the_mouse_goes_only_where_a_key_can(void **state)
{
    (void)state;
    g_autoptr(mb_take) take = take_with(MB_KEY_CAMERA, "0 machine");
    const mb_production *production = take->production;
    mb_shot start = production->camera.shots[0];
    g_autofree char *plain = mb_orbit_key_line(production, start, 2);
    assert_string_equal(plain, "camera = 2 machine");

    mb_shot moved = start, shot = mb_orbit(production, start, (mb_nudge){20, -10, 0.1f, -0.2f, 1});
    moved.target += MB_VEC3(0.1f, -0.2f, 0) * start.height;
    assert_alike(shot, (mb_shot){moved.target, start.height / 2, MB_DEGREES(20), MB_DEGREES(-10)});
    for (int i = 0; i < 9; i++) {
        float far = powf(-3, i);
        shot = mb_orbit(production, shot, (mb_nudge){far, far, far, -far, fmodf(far, 20)});
        assert_key_gives(production, shot);
    }
    assert_near(shot.yaw, MB_DEGREES(MB_MAX_YAW), 1e-4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_shot_of_the_automatic_camera_has_a_key),
        cmocka_unit_test(the_mouse_goes_only_where_a_key_can),
    };
    return cmocka_run_group_tests(tests, bake_once, inside_leave);
}
