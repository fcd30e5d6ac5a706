#include "defects.h"
#include "sample.h"

static mb_walls walls;

static void assert_no_defect(const mb_art *art, int module, const char *name)
{
    const mb_faces *faces = &art->modules[module];
    mb_walls_join(&walls, art->library, module, art->sections);
    const char *defect = count_gaps(&walls, faces)         ? "a gap"
                         : count_pokes(&walls, faces)      ? "a face that pokes through"
                         : faces->cycles                   ? "a cycle in the painting order"
                         : count_wrong_pixels(faces, 3000) ? "a wrong receding face"
                                                           : NULL;
    if (defect)
        fail_msg("%s has %s at %.3f,%.3f", name, defect, defect_at.x, defect_at.y);
}

static void built_in_modules_have_no_defect(void **state)
{
    (void)state;
    g_autoptr(mb_art) art = builtin_art();
    for (int i = 0; i < art->library->modules.count; i++)
        assert_no_defect(art, i, art->library->modules.items[i].name);
}

#define DEEP "0.38,0.38"

static void awkward_joints_have_no_defect(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"line 2,2 6,3 2.5,4.5 6,6", "right " DEEP " repeat 3"},
        {"line 2,2 6,3 2.5,4.5 6,6", "left " DEEP " repeat 3"},
        {"line 2,2 6,3 2.5,4.5 6,6", "plate repeat 3"},
        {"line 2,2 4,2.5 4.1,2.75 4.3,2.6 4.4,2.85 7,3.5", "right " DEEP " repeat 5"},
        {"line 5.63,2.02 6.18,2.58 6.04,2.76 6.52,2.91 5.96,3.65", "left " DEEP " repeat 4"},
        {"line 2,2 6,3 5.8,4", "right " DEEP "\nplate"},
        {"line 2,2 6,3 6.6,2.9", "right 0.38,0.04\nplate"},
        {"line 2,4 6,5 6.2,4", "right " DEEP "\nplate"},
        {"line 6,2 6,8\nline 2,3 6,2.5\nline 6,5 10,6", "plate\nright " DEEP " repeat 2"},
        {"line 2,2 9,4\nline 5.5,3 5,6", "right " DEEP "\nplate"},
        {"line 2,4 6,3\nline 10,4 6,3", "right " DEEP "\nleft " DEEP},
        {"shape 3,3 8,4 8,4.2 3,3.2", "right " DEEP " repeat 4"},
        {"shape 6,4 7,5 6,6 5,5\nline 6,2 6,4", "right " DEEP " repeat 4\nplate"},
        {"line 0,2 0.6,8\nline 12,3 11,3.1", "right " DEEP "\nleft " DEEP},
    };
    for (int i = 0; i < MB_COUNT(cases); i++) {
        g_autoptr(mb_art) art = sample_art(cases[i][0], cases[i][1]);
        assert_no_defect(art, 0, cases[i][0]);
    }
}

static void random_lines_have_no_defect(void **state)
{
    (void)state;
    mb_random random = {7};
    for (int i = 0; i < 150; i++) {
        g_autoptr(GString) line = g_string_new("line");
        mb_xy at = {5, 1.5f};
        for (int corner = 0; corner < 6; corner++) {
            g_string_append_printf(line, " %.2f,%.2f", at.x, at.y);
            at += mb_xy_at_angle(mb_random_between(&random, 0.3f, 2.84f)) *
                  mb_random_between(&random, 0.2f, 1.2f);
        }
        const char *sections[] = {"left " DEEP " repeat 5", "right 0.2,0.2 repeat 5",
                                  "plate repeat 5"};
        g_autoptr(mb_art) art = sample_art(line->str, sections[i % 3]);
        assert_no_defect(art, 0, line->str);
    }
}

static void the_detectors_see_broken_faces(void **state)
{
    (void)state;
    g_autoptr(mb_art) art = sample_art("line 2,2 4,2.5 4,3.5 6,4 6,5\nline 4.15,2.4 4.15,3.54",
                                       "right " DEEP " repeat 4\nplate");
    mb_faces *faces = &art->modules[0];
    assert_no_defect(art, 0, "the stairs");
    mb_face *receding = faces->layers[MB_LAYER_RECEDING].items;
    for (int i = 0, j = faces->layers[MB_LAYER_RECEDING].count - 1; i < j; i++, j--) {
        mb_face swapped = receding[i];
        receding[i] = receding[j];
        receding[j] = swapped;
    }
    assert_true(count_wrong_pixels(faces, 3000) > 0);
    assert_true(mb_sort_receding_faces(faces));
    assert_int_equal(count_wrong_pixels(faces, 3000), 0);
    faces->layers[MB_LAYER_RECEDING].count--;
    assert_true(count_wrong_pixels(faces, 3000) > 0);
    faces->corners.items[faces->layers[MB_LAYER_BAND].items[0].first] = MB_XY(4.3f, 3);
    assert_true(count_pokes(&walls, faces) > 0);
    faces->layers[MB_LAYER_BAND].count--;
    assert_true(count_gaps(&walls, faces) > 0);
}

// Edges that cross have no true order, and a face may be in front of and behind one other.
static void crossed_faces_are_all_still_painted(void **state)
{
    (void)state;
    mb_faces faces = {0};
    mb_random random = {3};
    for (int i = 0; i < 40; i++) {
        mb_xy a = {mb_random_between(&random, 0, 0.5f), mb_random_between(&random, 0, 0.5f)};
        mb_xy b = a + mb_xy_at_angle(mb_random_between(&random, -0.5f, 2.3f)) * 0.3f;
        mb_xy corners[] = {b, a, a + MB_RECEDE, b + MB_RECEDE};
        assert_true(mb_faces_add(&faces, MB_LAYER_RECEDING, (mb_polygon){corners, 4}, i));
    }
    assert_true(mb_sort_receding_faces(&faces));
    assert_true(faces.cycles > 0);
    uint64_t painted = 0;
    for (int i = 0; i < faces.layers[MB_LAYER_RECEDING].count; i++)
        painted |= 1ULL << faces.layers[MB_LAYER_RECEDING].items[i].segment;
    assert_int_equal(painted, (1ULL << 40) - 1);
    mb_faces_free(&faces);
}

static void ends_are_cut_to_what_they_meet(void **state)
{
    (void)state;
    g_autoptr(mb_art) art = sample_art("line 0,2 4,2.4\nline 7,3 7,8\nline 7,5 10,5.5 10,6.5",
                                       "right " DEEP "\nplate\nright " DEEP " repeat 2");
    const mb_faces *faces = &art->modules[0];
    assert_true(mb_front_covers(faces, MB_XY(0.01f, 2.36f)));
    assert_false(mb_front_covers(faces, MB_XY(-0.01f, 2.36f)));
    // The free end is chamfered at 45 degrees.
    assert_true(mb_front_covers(faces, MB_XY(3.6f, 2.7f)));
    assert_false(mb_front_covers(faces, MB_XY(3.8f, 2.7f)));
    // The plate is 0.04 each side, and the slab stops at it.
    assert_true(mb_front_covers(faces, MB_XY(6.97f, 4)) && mb_front_covers(faces, MB_XY(7.03f, 4)));
    assert_false(mb_front_covers(faces, MB_XY(6.95f, 5.35f)));
    assert_true(mb_front_covers(faces, MB_XY(7.05f, 5.35f)));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(built_in_modules_have_no_defect),
        cmocka_unit_test(awkward_joints_have_no_defect),
        cmocka_unit_test(random_lines_have_no_defect),
        cmocka_unit_test(the_detectors_see_broken_faces),
        cmocka_unit_test(crossed_faces_are_all_still_painted),
        cmocka_unit_test(ends_are_cut_to_what_they_meet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
