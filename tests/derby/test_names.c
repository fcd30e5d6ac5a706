#include "derby/draw/names_file.h"
#include "inside.h"

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(mb_entrants, mb_entrants_clear)

// `expected` is as "Ann*2|Li|".
static void assert_entrants(const mb_entrants *entrants, const char *expected, const char *input)
{
    g_autoptr(GString) found = g_string_new(NULL);
    for (int i = 0; i < entrants->people.count; i++) {
        const mb_entrant *person = &entrants->people.items[i];
        g_string_append(found, person->name);
        if (person->tickets > 1)
            g_string_append_printf(found, "*%d", person->tickets);
        g_string_append_c(found, '|');
    }
    if (strcmp(found->str, expected) != 0)
        fail_msg("%s\ngave %s, not %s", input, found->str, expected);
}

static void assert_reads(const char *text, const char *expected, const char *note)
{
    g_auto(mb_entrants) entrants = {0};
    mb_text notes = {0};
    mb_error error;
    put_file("names.txt", text);
    if (!mb_read_names("names.txt", &entrants, &notes, &error))
        fail_msg("%s\ngave: %s", text, error.message);
    g_autofree char *said = mb_text_finish(&notes, &error);
    assert_entrants(&entrants, expected, text);
    if (!strstr(said, note))
        fail_msg("%s\nnoted '%s', not '%s'", text, said, note);
}

static void every_way_to_save_a_list_reads_alike(void **state)
{
    (void)state;
    const char *lists[] = {
        "Ann\nJosé Li\n李娜\n",
        "\r\n Ann \r\n\r\nJose\xcc\x81\xc2\xa0 Li\r\n李娜",
        "Ann\rJosé Li\r李娜\r",
        "Ann, José Li, 李娜\n",
        "Ann;José Li;李娜;",
        "Ann\tJosé Li\t李娜",
        "Ann\t\n\tJosé Li\t\n李娜\n",
        "Ann,\nJosé Li,,\n,,\n李娜,\n",
        "\"Ann\"\n\"José\nLi\"\n\"李娜\"\n",
        "Names:\nAnn\nJosé Li\n李娜\n",
        "May raffle\n\nNAME\nAnn\nJosé Li\n李娜\n",
        "```text\nAnn\nJosé Li\n李娜\n```\n",
        "No,Name\n1,Ann\n2,José Li\n3,李娜\n4,\n",
        "Player\nAnn\nJosé Li\n李娜\n",
        ",Name\n,Ann\n,José Li\n,李娜\n",
        "1\tAnn\n2\tJosé Li\n3\t李娜\n",
        "Time,Email,What is your name?\n9:00,a@x,Ann\n9:01,j@x,José Li\n9:02,,李娜\n",
        "Last_Name;First Name\n;Ann\nLi;José\n;李娜\n",
    };
    for (int i = 0; i < MB_COUNT(lists); i++)
        assert_reads(lists[i], "Ann|José Li|李娜|", "");
}

static void tickets_are_found_with_or_without_a_header(void **state)
{
    (void)state;
    const char *lists[] = {
        "Ann,3\nLi\nBo,1\n",
        "Name,Tickets\nAnn,3\nLi,\nBo,1\n",
        "Tickets\tName\n3.0\tAnn\n1\tLi\n1\tBo\n",
        "sep=;\nAnn;3,00\nLi;1,00\nBo;1,00\n",
        "Raffle, May;\n;\nWho;Number of entries\nAnn;3\nLi;1\nWho;Number of entries\nBo;1\n",
        "#, Name, Tickets\n1, Ann, 3\n2, Li, 1\n3, Cy, 0\n4, Bo, 1\n, Total, 5\n",
        "\"Name\",\"Tickets\"\n\"Ann\",\"3\"\n\"Li\",\"1\"\n\"Bo\",\"1\"\n",
        ",,\n,Name,Tickets\n,Ann,3\n,Li,1\n,Bo,1\n",
    };
    for (int i = 0; i < MB_COUNT(lists); i++)
        assert_reads(lists[i], "Ann*3|Li|Bo|", "");
}

static void odd_names_stay_as_typed(void **state)
{
    (void)state;
    assert_reads("\"Ace\" Lu\n=1+1\n</script>\n007\nPlayer\nThe \"Rock\"\n👩‍🚀\n",
                 "\"Ace\" Lu|=1+1|</script>|007|Player|The \"Rock\"|👩‍🚀|", "");
    assert_reads("\"open\nAnn\nLi", "\"open|Ann|Li|", "");
    assert_reads("Name,Tickets\n\"Lu, \"\"Ace\"\"\",2\nLi;Bo,1", "Lu, \"Ace\"*2|Li;Bo|", "");
    assert_reads("Name\nLu, Ann\nLi,Bo\n", "Lu, Ann|Li,Bo|", "one name with a ',' in it: 2");
    assert_reads("Ann\nKing, Jr.\nLi\n", "Ann|King, Jr.|Li|", "one name with a ',' in it: 1");
    assert_reads("A\x1b[2Jnn\nL\xe2\x80\x8bi\n", "A [2Jnn|Li|", "");
}

static void letters_are_composed_wherever_they_stand(void **state)
{
    (void)state;
    assert_reads("\u212bsa\nÅsa\n\u1112\u1161\u11ab\n한\nê\u0323\ne\u0323\u0302", "Åsa*2|한*2|ệ*2|",
                 "");
}

static void what_is_merged_or_left_out_is_reported(void **state)
{
    (void)state;
    assert_reads("Ann\nLi\nANN\n", "Ann*2|Li|", "Ann is repeated: listed 2 times");
    assert_reads("Ann,1\nLi,1\nBo,0\n", "Ann|Li|", "left out for having 0 tickets: 1");
    assert_reads("Name,Age\nAnn,9\nLi,8\n", "Ann|Li|", "the column 'Age' is not used");
    assert_reads("Raffle\nName\nAnn\nLi\n", "Ann|Li|", "row 1, which is above the header: Raffle");
}

static void what_is_unclear_is_refused_with_its_row(void **state)
{
    (void)state;
    g_autofree char *long_name = g_strnfill(MB_MAX_NAME_BYTES + 1, 'a');
    g_autofree char *long_list = g_strconcat("Ann\n", long_name, NULL);
    const char *cases[][2] = {
        {"\n \n", "at least 2 different names, and there are none"},
        {"Name,Tickets\n", "at least 2 different names, and there are none"},
        {"Tickets\n3\n1\n", "row 1 has a Tickets column, but no Name column"},
        {"Ann\nann", "at least 2 different names, and there is 1"},
        {"Lu, Ann\nLi, Bo\n", "row 1 has both 'Lu' and 'Ann'"},
        {"Ann;2\nLi;two\n", "row 2 has both 'Li' and 'two'"},
        {"Name;Tickets\n\nAnn;1.000\nLi;1", "row 3: '1.000' is not a number of tickets"},
        {"Name;Tickets\nAnn;-1\nLi;1", "row 2: '-1' is not a number of tickets"},
        {"Name;Tickets\nAnn;2,5\nLi;1", "row 2: '2,5' is not a number of tickets"},
        {"Name,Tickets\nAnn,1\n,2\nLi,1", "row 3: the name is missing"},
        {"Name,Tickets\nLu, Ann,1\nLi,1", "row 2: '1' is past the last column"},
        {"Name,Ticket\nAnn,1001\nLi,1002", "row 1: a column called Ticket or Entry could hold"},
        {"Ann,60000\nLi,40001", "row 2: there are more than the limit of 100000 tickets"},
        {"Ann,99999999999999999999999\nLi,1", "is not a number of tickets"},
        {long_list, "row 2: a name must be UTF-8 text of 1 to 200 bytes"},
    };
    for (int i = 0; i < MB_COUNT(cases); i++) {
        g_auto(mb_entrants) entrants = {0};
        mb_text notes = {0};
        mb_error error;
        put_file("names.txt", cases[i][0]);
        if (mb_read_names("names.txt", &entrants, &notes, &error))
            fail_msg("%s\nwas accepted", cases[i][0]);
        assert_error(error, MB_BAD_INPUT, cases[i][1]);
        free(notes.bytes.items);
    }
}

static void files_may_be_in_the_encodings_of_windows(void **state)
{
    (void)state;
    const char *encodings[] = {"UTF-8", "UTF-16LE", "UTF-16BE", "WINDOWS-1252"};
    mb_text notes = {0};
    mb_error error;
    for (int i = 0; i < MB_COUNT(encodings); i++) {
        const char *text = i < 3 ? "\xef\xbb\xbfJosé\r\nO’Hara\r\n" : "José\r\nO’Hara\r\n";
        gsize size;
        g_autofree char *bytes = g_convert(text, -1, encodings[i], "UTF-8", NULL, &size, NULL);
        assert_true(g_file_set_contents("names.txt", bytes, (gssize)size, NULL));
        g_auto(mb_entrants) entrants = {0};
        assert_ok(mb_read_names("names.txt", &entrants, &notes, &error), error);
        assert_entrants(&entrants, "José|O’Hara|", encodings[i]);
    }
    assert_true(g_file_set_contents("names.xlsx", "PK\3\4\0\0", 6, NULL));
    assert_false(mb_read_names("names.xlsx", &(mb_entrants){0}, &notes, &error));
    assert_error(error, MB_BAD_INPUT, "names.xlsx is not a text file; save it as CSV");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        inside_test(every_way_to_save_a_list_reads_alike),
        inside_test(tickets_are_found_with_or_without_a_header),
        inside_test(odd_names_stay_as_typed),
        inside_test(letters_are_composed_wherever_they_stand),
        inside_test(what_is_merged_or_left_out_is_reported),
        inside_test(what_is_unclear_is_refused_with_its_row),
        inside_test(files_may_be_in_the_encodings_of_windows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
