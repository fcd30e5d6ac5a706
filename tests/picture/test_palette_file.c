#include "base/array.h"
#include "inside.h"
#include "picture/palette.h"

static void assert_three_colours(void)
{
    const mb_color expected[] = {{255, 136, 0}, {0, 0, 0}, {17, 34, 51}};
    mb_error error;
    g_autoptr(GArray) colors = mb_palette_read("p", &error);
    assert_ok(colors, error);
    assert_int_equal(colors->len, 3);
    assert_memory_equal(colors->data, expected, sizeof expected);
}

static void lists_as_people_save_them_read_alike(void **state)
{
    (void)state;
    const char *texts[] = {
        "ff8800\n000000\n112233\n",
        "\xEF\xBB\xBF#FF8800\r\n\r\n#000000\r\n  #112233",
        "#f80, #000, #123",
        "My palette\n\nhex;name\n#ff8800;Orange\n#000000;Decade\n#112233;Navy 2\n;;\n",
        "# my colours\n0xff8800 // warm\n0x000000\n0x112233\n",
        ";paint.net Palette File\n;Colors: 3\nFFff8800\nFF000000\nFF112233\n",
        "[\n  \"#ff8800ff\",\n  \"#000000ff\",\n  \"#112233ff\"\n]\n",
        "GIMP Palette\nName: Three\nColumns: 4\n#\n255 136   0\tOrange\n  0   0   0\n17 34 51 9\n",
        "GIMP Palette\r\nChannels: RGBA\r\n#ffffff\r\n255\t136\t0\t255\r\n0 0 0 255\r\n17 34 51 0",
    };
    for (int i = 0; i < MB_COUNT(texts); i++) {
        put_file("p", texts[i]);
        assert_three_colours();
    }
    gsize size;
    g_autofree char *wide = g_convert(texts[0], -1, "UTF-16", "UTF-8", NULL, &size, NULL);
    assert_true(g_file_set_contents("p", wide, (gssize)size, NULL));
    assert_three_colours();
}

static void mistakes_name_their_line(void **state)
{
    (void)state;
    g_autoptr(GString) endless = g_string_new(NULL);
    for (int i = 0; i <= MB_PALETTE_MAX_ENTRIES; i++)
        g_string_append_printf(endless, "%06x\n", i);
    const char *cases[][2] = {
        {"ff880\n000000\n", "p:1: 'ff880' is not a colour; write six hex digits"},
        {"ff88o0\n000000\n", "p:1: 'ff88o0' is not a colour"},
        {"#ff8800, #00g000\n", "p:1: '#ff8800, #00g000' is not a colour"},
        {"ff8800\n0\n", "p:2: '0' is not a colour"},
        {"ff8800\n\nred\n", "p:3: 'red' is not a colour"},
        {"GIMP Palette\n255 256 0\n", "p:2: '255 256 0' is not a colour; write three numbers"},
        {"GIMP Palette\n255 0 0.5\n", "p:2: '255 0 0.5' is not a colour"},
        {"only words\n", "p has no colours"},
        {"", "p has no colours"},
        {endless->str, "p has more than 1024 colours"},
    };
    mb_error error;
    for (int i = 0; i < MB_COUNT(cases); i++) {
        put_file("p", cases[i][0]);
        assert_null(mb_palette_read("p", &error));
        assert_error(error, MB_BAD_INPUT, cases[i][1]);
    }
    assert_null(mb_palette_read("marble", &error));
    assert_error(error, MB_BAD_INPUT, "name a palette file, or use marbles");
    g_autoptr(GArray) built_in = mb_palette_read("Marbles", &error);
    assert_int_equal(built_in->len, 20);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        inside_test(lists_as_people_save_them_read_alike),
        inside_test(mistakes_name_their_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
