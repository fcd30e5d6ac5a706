#include <signal.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include "derby/draw/draw.h"
#include "derby/towers.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(mb_contest, mb_contest_destroy)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(mb_fair_draw, mb_draw_clear)

#define VALUE "0f1e2d3c4b5a69788796a5b4c3d2e1f00f1e2d3c4b5a69788796a5b4c3d2e1f0"
// 2026-04-20 00:00:00 UTC, when drand's round is 27946612.
#define TIME 1776643200

static const mb_draw_run later = {.now = TIME, .workers = 1};

static bool commit(const mb_library *library, const char *folder, const char *source, int64_t now,
                   mb_error *error)
{
    g_auto(mb_fair_draw) draw = {.library = library, .card.winners = 2};
    const char *names[] = {"Ann", "=1+1", "winner 1: Bo", "marbles draw commitment 1", "李娜"};
    for (int i = 0; i < MB_COUNT(names); i++)
        assert_ok(mb_entrants_add(&draw.card.entrants, names[i], 1 + i % 2, error), *error);
    return mb_commit_draw(&draw, folder, source, TIME, now, error);
}

static bool runs(const mb_library *library, const char *value, mb_draw_run run, mb_error *error)
{
    g_auto(mb_fair_draw) draw = {.library = library};
    g_autoptr(mb_contest) contest = mb_run_draw(&draw, "d", value, run, error);
    return contest != NULL;
}

static bool verifies(const mb_library *library, const char *receipt, const char *published,
                     mb_error *error)
{
    // In memory, since thousands are tried.
    int file = memfd_create("receipt", 0);
    assert_int_equal(write(file, receipt, strlen(receipt)), strlen(receipt));
    g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", file);
    g_auto(mb_fair_draw) draw = {.library = library};
    g_autoptr(mb_contest) contest = mb_verify_draw(&draw, path, published, later, error);
    close(file);
    return contest != NULL;
}

static char *make_receipt(const mb_library *library, const char *source, const char *value)
{
    mb_error error;
    assert_ok(commit(library, "d", source, TIME - 60, &error), error);
    assert_ok(runs(library, value, later, &error), error);
    return file_text("d/receipt.txt");
}

static void the_seed_is_as_the_manual_derives_it(void **state)
{
    (void)state;
    g_autoptr(mb_library) library = library_of(SHORT_TOWER);
    g_autofree char *receipt = make_receipt(library, NULL, VALUE);
    g_autofree char *commitment = file_text("d/commitment.txt"),
                    *secret = file_text("d/secret.txt");
    assert_non_null(strstr(commitment, "source: drand quicknet round 27946612\n"
                                       "time: 1776643200 (2026-04-20 00:00:00 UTC)\n"));
    assert_null(strstr(commitment, secret));
    struct stat status;
    assert_true(stat("d/secret.txt", &status) == 0 && (status.st_mode & 077) == 0);

    g_autofree char *fingerprint = g_compute_checksum_for_string(G_CHECKSUM_SHA256, commitment, -1);
    g_autofree char *message = g_strconcat(fingerprint, ":" VALUE, NULL);
    g_autofree char *hmac =
        g_compute_hmac_for_string(G_CHECKSUM_SHA256, (guchar *)secret, 64, message, -1);
    hmac[13] = 0;
    g_autofree char *line =
        g_strdup_printf("\nseed: %" G_GUINT64_FORMAT "\n", g_ascii_strtoull(hmac, NULL, 16));
    assert_non_null(strstr(receipt, line));
    mb_error error;
    assert_ok(verifies(library, receipt, fingerprint, &error), error);
    assert_ok(verifies(library, receipt, "d/commitment.txt", &error), error);
}

static void assert_every_change_fails(const char *source, const char *value)
{
    g_autoptr(mb_library) library = library_of(SHORT_TOWER);
    g_autofree char *receipt = make_receipt(library, source, value);
    mb_error error;
    assert_ok(verifies(library, receipt, NULL, &error), error);
    for (char *at = receipt; *at; at++) {
        char kept = *at;
        *at = kept == '1' ? '2' : '1';
        if (verifies(library, receipt, NULL, &error))
            fail_msg("this verifies:\n%s", receipt);
        *at = 0;
        assert_true(!at[1] || !verifies(library, receipt, NULL, &error));
        *at = kept;
    }
    g_autofree char *longer = g_strconcat(receipt, "1 x Eve\n", NULL);
    assert_false(verifies(library, longer, NULL, &error));
}

static void changing_any_byte_of_a_drand_receipt_fails(void **state)
{
    (void)state;
    assert_every_change_fails(NULL, VALUE);
}

static void changing_any_byte_with_another_source_fails(void **state)
{
    (void)state;
    assert_every_change_fails("the lottery's six numbers", "4 8 15 16 23 42");
}

static void a_receipt_survives_pasting_but_not_another_version(void **state)
{
    (void)state;
    g_autoptr(mb_library) library = library_of(SHORT_TOWER);
    g_autofree char *receipt = make_receipt(library, NULL, VALUE);
    g_autoptr(GString) pasted = g_string_new(receipt);
    g_string_replace(pasted, "\n", " \r\n\r\n  ", 0);
    g_string_append(g_string_prepend(pasted, "```\n"), "\n```");
    mb_error error;
    assert_ok(verifies(library, pasted->str, NULL, &error), error);
    assert_false(verifies(library, "marbles draw receipt 2\n", NULL, &error));
    assert_error(error, MB_BAD_INPUT, "from a newer marbles");

    g_autoptr(mb_library) other = builtin_library();
    assert_false(verifies(other, receipt, NULL, &error));
    assert_error(error, MB_BAD_INPUT, "would be a different race");
    assert_ok(commit(library, "second", NULL, TIME - 60, &error), error);
    assert_false(verifies(library, receipt, "second/commitment.txt", &error));
    assert_error(error, MB_FAILED, "not the published");
}

static void the_host_gets_one_try(void **state)
{
    (void)state;
    g_autoptr(mb_library) library = library_of(SHORT_TOWER);
    mb_error error;
    assert_false(commit(library, "d", NULL, TIME, &error));
    assert_error(error, MB_BAD_INPUT, "the value must not exist yet");
    assert_ok(commit(library, "d", NULL, TIME - 1, &error), error);
    assert_false(commit(library, "d", NULL, TIME - 1, &error));
    assert_error(error, MB_BAD_INPUT, "already exists");
    assert_false(runs(library, VALUE, (mb_draw_run){.now = TIME - 1}, &error));
    assert_error(error, MB_BAD_INPUT, "the value does not exist until 2026-04-20 00:00:00 UTC");
    assert_false(runs(library, "{\"round\":27946613,\"randomness\":\"" VALUE "\"}", later, &error));
    assert_error(error, MB_BAD_INPUT, "that value is of round 27946613, not round 27946612");
    assert_false(runs(library, VALUE "0", later, &error));
    assert_false(runs(library, "52DB9BA70E0CC0F6EAF7803DD07447A1F5477735FD3F661792BA94600C84E971",
                      later, &error));
    assert_error(error, MB_BAD_INPUT, "called \"randomness\""); // not the name of drand's chain

    // The second run succeeds only because its receipt is the same.
    assert_ok(runs(library, VALUE, later, &error), error);
    g_autofree char *receipt = file_text("d/receipt.txt");
    g_autoptr(GString) from_windows = g_string_new(receipt);
    g_string_replace(from_windows, "\n", "\r\n", 0);
    put_file("d/receipt.txt", from_windows->str);
    g_autofree char *upper = g_ascii_strup(VALUE, -1);
    g_autofree char *reply = g_strdup_printf(
        "{\"round\":27946612,\"randomness\":\"%s\",\"signature\":\"" VALUE "abcd\"}", upper);
    assert_ok(runs(library, reply, later, &error), error);
    upper[0] = '1';
    assert_false(runs(library, upper, later, &error));
    assert_error(error, MB_BAD_INPUT, "holds another result");
    put_file("d/secret.txt", VALUE);
    assert_false(runs(library, VALUE, later, &error));
    assert_error(error, MB_BAD_INPUT, "the secret is not the one that was committed to");
}

static void a_commit_that_fills_the_disk_can_be_tried_again(void **state)
{
    (void)state;
    g_autoptr(mb_library) library = library_of(SHORT_TOWER);
    mb_error error;
    struct rlimit usual;
    assert_true(getrlimit(RLIMIT_FSIZE, &usual) == 0 && signal(SIGXFSZ, SIG_IGN) != SIG_ERR);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, usual.rlim_max}); // room for the secret alone
    bool committed = commit(library, "d", NULL, TIME - 1, &error);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_false(committed);
    assert_error(error, MB_FAILED, "commitment.txt");
    assert_ok(commit(library, "d", NULL, TIME - 1, &error), error);
}

static void a_value_has_one_spelling(void **state)
{
    (void)state;
    const char *spellings[] = {"4 0 15 b7", " 04, 00, 15, B7.", "4-0-015\nb7"};
    for (int i = 0; i < MB_COUNT(spellings); i++) {
        char value[MB_MAX_VALUE_BYTES + 1];
        mb_error error;
        assert_ok(mb_spell_value(spellings[i], 0, value, &error), error);
        assert_string_equal(value, spellings[0]);
    }
}

static void dates_agree_with_glib(void **state)
{
    (void)state;
    for (int64_t time = MB_EARLIEST_TIME; time < 4200000000; time += 86400 * 13 + 4001) {
        mb_text text = {0};
        mb_text_add_time(&text, time);
        g_autofree char *ours = mb_text_finish(&text, &(mb_error){0});
        g_autoptr(GDateTime) date = g_date_time_new_from_unix_utc(time);
        g_autofree char *expected = g_date_time_format(date, "%F %T UTC");
        assert_string_equal(ours, expected);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        inside_test(the_seed_is_as_the_manual_derives_it),
        inside_test(changing_any_byte_of_a_drand_receipt_fails),
        inside_test(changing_any_byte_with_another_source_fails),
        inside_test(a_receipt_survives_pasting_but_not_another_version),
        inside_test(the_host_gets_one_try),
        inside_test(a_commit_that_fills_the_disk_can_be_tried_again),
        cmocka_unit_test(a_value_has_one_spelling),
        cmocka_unit_test(dates_agree_with_glib),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
