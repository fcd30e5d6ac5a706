#include <inttypes.h>
#include <unistd.h>

#include "derby/books/book.h"
#include "derby/books/zstd_lines.h"
#include "derby/names/contest.h"
#include "derby/series/series.h"
#include "pipeline/file_set.h"
#include "pipeline/files.h"
#include "pipeline/mark.h"

// One mode's files.
typedef struct {
    const mb_books_options *options;
    mb_mode mode;
    const char *folder; // as the user knows it
    FILE *outcomes;     // a byte for each book, 1 for a hit: the weights are known only at the end
    mb_books_report *report;
} writer;

static bool write_books(const writer *w, const char *path, mb_race_result *races, mb_error *error)
{
    const mb_books_options *options = w->options;
    mb_books_report *report = w->report;
    g_autoptr(FILE) file = fopen(path, "wb");
    if (!file)
        return mb_fail_to_write(error, w->folder);
    g_autoptr(ZSTD_CCtx) zstd = ZSTD_createCCtx();
    if (!zstd)
        return mb_out_of_memory(error);
    ZSTD_CCtx_setParameter(zstd, ZSTD_c_checksumFlag, 1);
    g_autoptr(GString) text = g_string_new(NULL);
    while (report->books < options->races) {
        int count = MIN(MB_BOOKS_AT_ONCE, options->races - report->books);
        for (int i = 0; i < count; i++)
            races[i].setup = (mb_race_setup){options->first_seed + report->books + i, w->mode, 0};
        if (!mb_run_races(options->library, races, count, options->workers, error))
            return false;
        g_string_truncate(text, 0);
        for (int i = 0; i < count; i++) {
            bool hit = mb_book_hits(&races[i]);
            report->hits += hit;
            mb_add_book(text, ++report->books, &races[i], options->library, hit * report->payout);
            (void)putc(hit, w->outcomes);
        }
        if (!mb_zstd_write(zstd, file, text, report->books == options->races))
            return mb_fail_to_write(error, w->folder);
        mb_report_progress(options->progress, "books",
                           (w->mode + (double)report->books / options->races) / MB_MODE_COUNT);
    }
    return (fflush(file) == 0 && fflush(w->outcomes) == 0 && !ferror(w->outcomes)) ||
           mb_fail_to_write(error, w->folder);
}

static uint64_t common_divisor(uint64_t a, uint64_t b)
{
    return b ? common_divisor(b, a % b) : a;
}

// With these weights the misses together weigh exactly odds - 1 times as much as the hits.
static bool write_lookup(const writer *w, const char *path, mb_error *error)
{
    mb_books_report *report = w->report;
    uint64_t hits = report->hits, misses = report->books - report->hits;
    if (hits == 0 || misses == 0)
        return mb_fail(error, MB_BAD_INPUT,
                       "%s of %d races won in mode %s, so no weights give its odds; use more races",
                       hits ? "all" : "none", report->books, mb_mode_names[w->mode]);
    uint64_t against = hits * (mb_bets[w->mode].odds - 1),
             divisor = common_divisor(misses, against);
    uint64_t weights[] = {against / divisor, misses / divisor};
    report->miss_weight = weights[0] * misses;
    report->hit_weight = weights[1] * hits;

    g_autoptr(FILE) file = fopen(path, "wb");
    if (!file)
        return mb_fail_to_write(error, w->folder);
    rewind(w->outcomes);
    for (int id = 1; id <= report->books; id++) {
        int hit = getc(w->outcomes);
        if (hit == EOF ||
            fprintf(file, "%d,%" PRIu64 ",%d\n", id, weights[hit != 0], hit * report->payout) < 0)
            return mb_fail_to_write(error, w->folder);
    }
    return fflush(file) == 0 || mb_fail_to_write(error, w->folder);
}

static bool write_mode(writer w, const mb_staging *staging, mb_error *error)
{
    g_autofree char *books = mb_books_path(staging->folder, w.mode);
    g_autofree char *lookup = mb_lookup_path(staging->folder, w.mode);
    // Beside the books, since the system's temporary folder may be in memory.
    g_autoptr(FILE) outcomes = fopen(staging->path, "w+b");
    if (!outcomes || unlink(staging->path) != 0)
        return mb_fail_to_write(error, w.folder);
    w.outcomes = outcomes;
    *w.report = (mb_books_report){.payout = w.options->payouts[w.mode]};
    mb_race_result *races = g_new(mb_race_result, MB_BOOKS_AT_ONCE);
    bool written = write_books(&w, books, races, error);
    g_free(races);
    return written && write_lookup(&w, lookup, error);
}

static bool holds_our_books(const char *path)
{
    char line[MB_LONGEST_BOOK];
    g_autoptr(FILE) file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? mb_zstd_open(path) : NULL;
    return file && fgets(line, sizeof line, file) && strstr(line, MB_BOOK_SIGN);
}

// Any game for Stake Engine has files with these names. A table is ours if its books are.
static bool check_replaceable(const char *folder, const char *index, mb_error *error)
{
    for (mb_mode mode = 0; mode < MB_MODE_COUNT; mode++) {
        g_autofree char *books = mb_books_path(folder, mode),
                        *lookup = mb_lookup_path(folder, mode);
        if (!holds_our_books(books) && !(mb_check_replaceable(books, MB_BOOK_SIGN, error) &&
                                         mb_check_replaceable(lookup, MB_BOOK_SIGN, error)))
            return false;
    }
    g_autofree char *path = g_build_filename(folder, MB_BOOKS_INDEX, NULL);
    return mb_check_replaceable(path, index, error);
}

bool mb_write_books(const char *folder, const mb_books_options *options, mb_books_report *reports,
                    mb_error *error)
{
    if (options->first_seed + options->races - 1 > MB_MAX_SEED)
        return mb_fail(error, MB_BAD_INPUT, "the last book's seed would be over %llu", MB_MAX_SEED);
    g_autofree char *index = mb_books_index_text();
    g_autoptr(mb_staging) staging = mb_file_set_stage(folder, MB_BOOKS_INDEX, error);
    if (!staging || !(options->force || check_replaceable(folder, index, error)))
        return false;
    for (mb_mode mode = 0; mode < MB_MODE_COUNT; mode++)
        if (!write_mode((writer){options, mode, folder, .report = &reports[mode]}, staging, error))
            return false;
    return mb_write_file(staging->folder, MB_BOOKS_INDEX, index, strlen(index), error) &&
           mb_file_set_commit(staging, folder, MB_BOOKS_INDEX, NULL, error);
}
