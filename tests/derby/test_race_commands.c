#include <zstd.h>

#include "base/array.h"
#include "cli/shell.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cJSON, cJSON_Delete)

// One key of the last command's JSON, as JSON.
static char *printed(const char *key)
{
    g_autoptr(cJSON) json = cJSON_Parse(shell_out);
    char *text = cJSON_PrintUnformatted(cJSON_GetObjectItem(json, key));
    assert_non_null(text);
    return text;
}

static void assert_replays(const char *order, const char *command)
{
    shell(0, command);
    g_autofree char *again = printed("order");
    assert_string_equal(again, order);
}

static void assert_fails(const char *command, const char *words)
{
    shell(1, command);
    if (!strstr(shell_err, words))
        fail_msg("`%s` said %s", command, shell_err);
}

static void a_random_race_replays_from_its_seed_or_link(void **state)
{
    (void)state;
    shell(0, "marbles race --json --marbles 12 --mode place");
    g_autofree char *order = printed("order"), *link = printed("link");
    double seed = printed_number("seed");
    g_autofree char *by_seed =
        g_strdup_printf("marbles race --json --marbles 12 --mode place --seed %.0f", seed);
    g_autofree char *by_link = g_strconcat("marbles race --json --link ", link, NULL);
    assert_replays(order, by_seed);
    assert_replays(order, by_link);
    g_autofree char *by_page =
        g_strconcat(by_seed, " -o r.html > /dev/null && marbles race --json --link r.html", NULL);
    assert_replays(order, by_page);
    shell(0, "marbles race --json");
    assert_true(printed_number("seed") != seed);
}

static void a_giveaway_goes_from_a_list_to_a_verified_receipt(void **state)
{
    (void)state;
    put_file("n.csv", "Name;Tickets\nAnn;2\n</script>;1\n=1+1;3\nann;1\n");
    shell(0, "marbles draw commit d --names n.csv --winners 2 --source dice --in 1");
    assert_non_null(strstr(shell_err, "Ann is repeated"));
    shell(0, "sleep 1; marbles draw run d --value '3 5 6' --json");
    g_autofree char *order = printed("order");
    assert_replays(order, "marbles draw verify d/receipt.txt --commitment d/commitment.txt --json");
    assert_replays(order, "marbles race --receipt d --json -o results.csv");
    g_autofree char *results = file_text("results.csv");
    assert_non_null(strstr(results, ",\"'=1+1\",3,"));
    assert_fails("sed 's/3 5 6/3 5 5/' d/receipt.txt | marbles draw verify -", "does not verify");
}

static void bad_usage_is_refused(void **state)
{
    (void)state;
    put_file("n.csv", "Ann\nLi\n");
    const char *cases[][2] = {
        {"marbles race n.csv", "race takes only options, not 'n.csv', as in: marbles race --names "
                               "entrants.csv --winners 3 -o race.mp4"},
        {"marbles race --marbles 501",
         "--marbles cannot be '501'; use a whole number from 2 to 500"},
        {"marbles race --seed -1",
         "--seed cannot be '-1'; use a whole number from 0 to 9007199254740991"},
        {"marbles race --names n.csv --winners 3", "there cannot be 3 winners among 2 people"},
        {"marbles race --names n.csv -o n.csv",
         "n.csv exists and marbles did not make it; use another name, or --force"},
        {"marbles draw pick", "there is no command 'pick'; see marbles draw --help"},
        {"marbles draw commit d --source dice",
         "--source needs the --time at which its value appears"},
        {"marbles books -o b --win 5.85",
         "--win cannot be '5.85'; use a multiple of 0.1 up to 100000"},
    };
    for (int i = 0; i < MB_COUNT(cases); i++)
        assert_bad_input(cases[i][0], cases[i][1]);
    assert_folder_holds(".", "n.csv");
}

#define WIN_BOOKS "b/books_win.jsonl.zst"

static GString *read_books(const char *path)
{
    g_autofree char *bytes = NULL;
    gsize size;
    assert_true(g_file_get_contents(path, &bytes, &size, NULL));
    GString *text = g_string_set_size(g_string_new(NULL), 1 << 20);
    size_t length = ZSTD_decompress(text->str, text->len, bytes, size);
    assert_false(ZSTD_isError(length));
    return g_string_truncate(text, length);
}

static int marble_at(const cJSON *race, const char *key, int index)
{
    return cJSON_GetArrayItem(cJSON_GetObjectItem(race, key), index)->valueint;
}

static void assert_mode_pays(const char *mode, int payout, guint64 odds)
{
    g_autofree char *books_path = g_strdup_printf("b/books_%s.jsonl.zst", mode);
    g_autofree char *lookup_path = g_strdup_printf("b/lookUpTable_%s_0.csv", mode);
    g_autoptr(GString) text = read_books(books_path);
    g_autofree char *lookup = file_text(lookup_path);
    g_auto(GStrv) books = g_strsplit(text->str, "\n", 0);
    g_auto(GStrv) cells = g_strsplit_set(lookup, ",\n", 0);
    guint64 hit_weight = 0, weight = 0;
    assert_int_equal(g_strv_length(books), 120 + 1);
    for (int i = 0; i < 120; i++) {
        g_autoptr(cJSON) book = cJSON_Parse(books[i]);
        const cJSON *race = cJSON_GetObjectItem(book, "events")->child;
        bool hit = false;
        for (int place = 0; place < (odds == 2 ? 3 : 1); place++)
            hit |= marble_at(race, "pick", 0) == marble_at(race, "order", place);
        hit &= odds != 30 || marble_at(race, "pick", 1) == marble_at(race, "order", 1);
        assert_int_equal(cJSON_GetObjectItem(book, "payoutMultiplier")->valueint, hit * payout);
        assert_int_equal(g_ascii_strtoull(cells[3 * i + 2], NULL, 10), hit * payout);
        weight += g_ascii_strtoull(cells[3 * i + 1], NULL, 10);
        hit_weight += hit * g_ascii_strtoull(cells[3 * i + 1], NULL, 10);
    }
    assert_true(hit_weight > 0 && hit_weight * odds == weight);
}

static void books_pay_their_races_at_exactly_the_natural_odds(void **state)
{
    (void)state;
    shell(0, "marbles books -o b --races 120 --place 1.8 --workers 2");
    assert_folder_holds("b", "books_exacta.jsonl.zst books_place.jsonl.zst books_win.jsonl.zst "
                             "index.json lookUpTable_exacta_0.csv lookUpTable_place_0.csv "
                             "lookUpTable_win_0.csv");
    assert_mode_pays("win", 580, 6);
    assert_mode_pays("place", 180, 2);
    assert_mode_pays("exacta", 2900, 30);
    shell(0, "marbles books check b");
    shell(2, "marbles books -o b --races 1");
    assert_mode_pays("win", 580, 6);

    assert_fails("cp -r b c; sed -i '1s/,/,1/' c/lookUpTable_win_0.csv; marbles books check c",
                 "the weights do not give a hit rate of exactly 1 in 6");
    assert_fails("cp b/* c; truncate -s -2 c/books_win.jsonl.zst; marbles books check c",
                 "damaged or cut short");
    g_autoptr(GString) text = read_books(WIN_BOOKS);
    assert_int_equal(g_string_replace(text, "\"seed\":5,", "\"seed\":6,", 0), 1);
    g_autofree char *bytes = g_malloc(text->len);
    size_t size = ZSTD_compress(bytes, text->len, text->str, text->len, 1);
    assert_true(g_file_set_contents(WIN_BOOKS, bytes, (gssize)size, NULL));
    assert_fails("marbles books check b", ":5: ");
}

#define NOT_OURS " exists and marbles did not make it; use another name, or --force"
#define BOOKS "marbles books -o b --races 120"
#define VIDEO "marbles race --seed 1 --size 36x64 -o r.mp4"

static void files_of_others_are_replaced_only_by_force(void **state)
{
    (void)state;
    const char *cases[][2] = {
        {"r.html", "marbles race -o r.html"},
        {"r.csv", "marbles race -o r.csv"},
        {"r.mp4", VIDEO},
        {"b/lookUpTable_place_0.csv", BOOKS},
        {"b/books_win.jsonl.zst", BOOKS},
        {"b/index.json", BOOKS},
    };
    // Another game for Stake Engine may have modes of the same names.
    const char *theirs = "{\"events\": \"books_exacta.jsonl.zst\"}";
    for (int i = 0; i < MB_COUNT(cases); i++) {
        g_autofree char *refusal = g_strconcat(cases[i][0], NOT_OURS, NULL);
        put_file(cases[i][0], theirs);
        assert_bad_input(cases[i][1], refusal);
        assert_file_holds(cases[i][0], theirs);
        assert_int_equal(remove(cases[i][0]), 0);
    }
    put_file("b/index.json", theirs);
    shell(0, BOOKS " --force && " BOOKS);
}

// A limit on the size of files stands for a full disk.
static void a_full_disk_or_a_dead_ffmpeg_leaves_earlier_results(void **state)
{
    (void)state;
    put_file("r.mp4", "Made by marbles");
    put_file("bin/ffmpeg", "#!/bin/sh\nkill -9 $$\n");
    shell(0, BOOKS " && marbles race -o r.html && chmod +x bin/ffmpeg && cksum r.* b/* > sums");
    shell(0, "trap '' XFSZ; ulimit -f 2; ! " BOOKS " --seed 2 && ! marbles race -o r.html");
    assert_true(g_regex_match_simple("^marbles: cannot write b: File too large\n"
                                     "marbles: cannot write .*r.html: .*File too large\n$",
                                     shell_err, 0, 0));
    assert_fails("PATH=$PWD/bin:$PATH; " VIDEO, "ffmpeg could not write the video");
    shell(0, "cksum r.* b/* | cmp - sums && test -z \"$(find . -name '.marbles*')\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        inside_test(a_random_race_replays_from_its_seed_or_link),
        inside_test(a_giveaway_goes_from_a_list_to_a_verified_receipt),
        inside_test(bad_usage_is_refused),
        inside_test(books_pay_their_races_at_exactly_the_natural_odds),
        inside_test(files_of_others_are_replaced_only_by_force),
        inside_test(a_full_disk_or_a_dead_ffmpeg_leaves_earlier_results),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
