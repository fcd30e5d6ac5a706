#include <cJSON.h>
#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

#include "derby/books/book.h"
#include "derby/books/zstd_lines.h"
#include "derby/receipt/link.h"
#include "derby/series/series.h"
#include "text/text_file.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cJSON, cJSON_Delete)

// Keeps a mode's sums, times its odds, inside 64 bits.
#define MOST_WEIGHT (UINT64_MAX / 32)

typedef struct {
    const mb_books_options *options;
    mb_mode mode;
    const char *books_path, *lookup_path;
    FILE *books, *lookup;
    mb_books_report *report;
    char lines[MB_BOOKS_AT_ONCE][MB_LONGEST_BOOK];
    mb_race_result races[MB_BOOKS_AT_ONCE];
} checker;

static bool same_json(const char *a, const char *b)
{
    if (strcmp(a, b) == 0)
        return true;
    g_autoptr(cJSON) first = cJSON_Parse(a);
    g_autoptr(cJSON) second = cJSON_Parse(b);
    return cJSON_Compare(first, second, true);
}

static bool read_setup(const checker *c, const char *line, int id, mb_race_setup *setup,
                       mb_error *error)
{
    g_autoptr(cJSON) book = cJSON_Parse(line);
    const cJSON *race = cJSON_GetArrayItem(cJSON_GetObjectItem(book, "events"), 0);
    const cJSON *kernel = cJSON_GetObjectItem(race, "kernel");
    const char *board = cJSON_GetStringValue(cJSON_GetObjectItem(race, "board"));
    double seed = cJSON_GetNumberValue(cJSON_GetObjectItem(race, "seed"));
    if (!cJSON_IsNumber(kernel) || !board || !(seed >= 0 && seed <= MB_MAX_SEED))
        return mb_fail(error, MB_FAILED, "%s:%d: this is not a book of a race", c->books_path, id);
    *setup = (mb_race_setup){(uint64_t)seed, c->mode, 0};
    return mb_check_version("book", kernel->valueint, board, c->options->library, error);
}

static bool read_lookup_row(const checker *c, int id, uint64_t *weight, int *payout,
                            mb_error *error)
{
    char line[MB_LONGEST_BOOK];
    const char *at = fgets(line, sizeof line, c->lookup);
    unsigned long long stated_id, stated_weight, stated_payout;
    if (!at || !mb_take_whole(&at, MB_MAX_BOOKS, &stated_id) || (int)stated_id != id ||
        *at++ != ',' || !mb_take_whole(&at, MOST_WEIGHT, &stated_weight) || *at++ != ',' ||
        !mb_take_whole(&at, MB_MAX_PAYOUT, &stated_payout) || !strchr("\r\n", *at))
        return mb_fail(error, MB_FAILED, "%s:%d: expected %d,WEIGHT,PAYOUT", c->lookup_path, id,
                       id);
    *weight = stated_weight;
    *payout = (int)stated_payout;
    return true;
}

// The first hit sets the mode's payout.
static bool check_book(checker *c, const char *line, const mb_race_result *race, mb_error *error)
{
    mb_books_report *report = c->report;
    int id = ++report->books, payout;
    uint64_t weight;
    if (!read_lookup_row(c, id, &weight, &payout, error))
        return false;
    bool hit = mb_book_hits(race);
    if (hit && report->hits++ == 0)
        report->payout = payout;
    if (payout != hit * report->payout || (hit && (payout == 0 || payout % MB_PAYOUT_STEP != 0)))
        return mb_fail(error, MB_FAILED, "%s:%d: a pick that %s cannot pay %d in this mode",
                       c->lookup_path, id, hit ? "wins" : "loses", payout);
    uint64_t *sum = hit ? &report->hit_weight : &report->miss_weight;
    if ((*sum += weight) > MOST_WEIGHT)
        return mb_fail(error, MB_FAILED, "%s:%d: the weights are too large", c->lookup_path, id);
    g_autoptr(GString) expected = g_string_new(NULL);
    mb_add_book(expected, id, race, c->options->library, payout);
    return same_json(line, expected->str) ||
           mb_fail(error, MB_FAILED, "%s:%d: the replay gives another book: %s", c->books_path, id,
                   g_strchomp(expected->str));
}

static bool check_all_books(checker *c, mb_error *error)
{
    GStatBuf lookup = {0};
    g_stat(c->lookup_path, &lookup);
    for (int count = MB_BOOKS_AT_ONCE; count == MB_BOOKS_AT_ONCE;) {
        for (count = 0;
             count < MB_BOOKS_AT_ONCE && fgets(c->lines[count], MB_LONGEST_BOOK, c->books); count++)
            if (!read_setup(c, c->lines[count], c->report->books + count + 1,
                            &c->races[count].setup, error))
                return false;
        if (ferror(c->books))
            return mb_fail(error, MB_FAILED, "%s is damaged or cut short", c->books_path);
        if (!mb_run_races(c->options->library, c->races, count, c->options->workers, error))
            return false;
        for (int i = 0; i < count; i++)
            if (!check_book(c, c->lines[i], &c->races[i], error))
                return false;
        double done = (double)ftell(c->lookup) / (double)MAX(lookup.st_size, 1);
        mb_report_progress(c->options->progress, "check", (c->mode + done) / MB_MODE_COUNT);
    }
    if (getc(c->lookup) != EOF)
        return mb_fail(error, MB_FAILED, "%s has more rows than there are books", c->lookup_path);
    int odds = mb_bets[c->mode].odds;
    return (c->report->hit_weight > 0 &&
            c->report->hit_weight * (odds - 1) == c->report->miss_weight) ||
           mb_fail(error, MB_FAILED, "%s: the weights do not give a hit rate of exactly 1 in %d",
                   c->lookup_path, odds);
}

static bool check_mode(const char *folder, const mb_books_options *options, mb_mode mode,
                       mb_books_report *report, mb_error *error)
{
    g_autofree char *books_path = mb_books_path(folder, mode);
    g_autofree char *lookup_path = mb_lookup_path(folder, mode);
    g_autoptr(FILE) books = mb_zstd_open(books_path);
    g_autoptr(FILE) lookup = books ? fopen(lookup_path, "rb") : NULL;
    if (!lookup)
        return mb_fail(error, MB_BAD_INPUT, "cannot read %s: %s", books ? lookup_path : books_path,
                       g_strerror(errno));
    *report = (mb_books_report){0};
    g_autofree checker *c = g_new(checker, 1);
    c->options = options;
    c->mode = mode;
    c->books_path = books_path;
    c->lookup_path = lookup_path;
    c->books = books;
    c->lookup = lookup;
    c->report = report;
    return check_all_books(c, error);
}

bool mb_check_books(const char *folder, const mb_books_options *options, mb_books_report *reports,
                    mb_error *error)
{
    g_autofree char *path = g_build_filename(folder, MB_BOOKS_INDEX, NULL);
    g_autofree char *index = mb_read_text_file(path, 1 << 16, error);
    g_autofree char *expected = mb_books_index_text();
    if (!index)
        return false;
    if (!same_json(index, expected))
        return mb_fail(error, MB_FAILED, "%s is not the index that marbles books writes", path);
    for (mb_mode mode = 0; mode < MB_MODE_COUNT; mode++)
        if (!check_mode(folder, options, mode, &reports[mode], error))
            return false;
    return true;
}
