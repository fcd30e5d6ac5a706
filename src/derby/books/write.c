#include <errno.h>
#include <inttypes.h>
#include <unistd.h>

#include "derby/books/book.h"
#include "derby/books/zstd_lines.h"
#include "derby/names/contest.h"
#include "derby/series/series.h"

static bool cannot_write(const char *path, mb_error *error)
{
    return mb_fail(error, MB_FAILED, "cannot write %s: %s", path, g_strerror(errno));
}

// `outcomes` gains a byte for each book, 1 for a hit: the weights are known only at the end.
static bool write_books(const char *path, const mb_books_options *options, mb_mode mode,
                        mb_race_result *races, FILE *outcomes, mb_books_report *report,
                        mb_error *error)
{
    g_autoptr(FILE) file = fopen(path, "wb");
    if (!file)
        return cannot_write(path, error);
    g_autoptr(ZSTD_CCtx) zstd = ZSTD_createCCtx();
    if (!zstd)
        return mb_out_of_memory(error);
    ZSTD_CCtx_setParameter(zstd, ZSTD_c_checksumFlag, 1);
    g_autoptr(GString) text = g_string_new(NULL);
    while (report->books < options->races) {
        int count = MIN(MB_BOOKS_AT_ONCE, options->races - report->books);
        for (int i = 0; i < count; i++)
            races[i].setup = (mb_race_setup){options->first_seed + report->books + i, mode, 0};
        if (!mb_run_races(options->library, races, count, options->workers, error))
            return false;
        g_string_truncate(text, 0);
        for (int i = 0; i < count; i++) {
            bool hit = mb_book_hits(&races[i]);
            report->hits += hit;
            mb_add_book(text, ++report->books, &races[i], options->library, hit * report->payout);
            (void)putc(hit, outcomes);
        }
        if (!mb_zstd_write(zstd, file, text, report->books == options->races))
            return cannot_write(path, error);
        mb_report_progress(options->progress, "books",
                           (mode + (double)report->books / options->races) / MB_MODE_COUNT);
    }
    return (fflush(file) == 0 && fflush(outcomes) == 0 && !ferror(outcomes)) ||
           cannot_write(path, error);
}

static uint64_t common_divisor(uint64_t a, uint64_t b)
{
    return b ? common_divisor(b, a % b) : a;
}

// With these weights the misses together weigh exactly odds - 1 times as much as the hits.
static bool write_lookup(const char *path, mb_mode mode, FILE *outcomes, mb_books_report *report,
                         mb_error *error)
{
    uint64_t hits = report->hits, misses = report->books - report->hits;
    if (hits == 0 || misses == 0)
        return mb_fail(error, MB_BAD_INPUT,
                       "%s of %d races won in mode %s, so no weights give its odds; use more races",
                       hits ? "all" : "none", report->books, mb_mode_names[mode]);
    uint64_t against = hits * (mb_bets[mode].odds - 1), divisor = common_divisor(misses, against);
    uint64_t weights[] = {against / divisor, misses / divisor};
    report->miss_weight = weights[0] * misses;
    report->hit_weight = weights[1] * hits;

    g_autoptr(FILE) file = fopen(path, "wb");
    if (!file)
        return cannot_write(path, error);
    rewind(outcomes);
    for (int id = 1; id <= report->books; id++) {
        int hit = getc(outcomes);
        if (hit == EOF ||
            fprintf(file, "%d,%" PRIu64 ",%d\n", id, weights[hit != 0], hit * report->payout) < 0)
            return cannot_write(path, error);
    }
    return fflush(file) == 0 || cannot_write(path, error);
}

static bool write_mode(const char *folder, const mb_books_options *options, mb_mode mode,
                       mb_books_report *report, mb_error *error)
{
    g_autofree char *books = mb_books_path(folder, mode), *lookup = mb_lookup_path(folder, mode);
    // Beside the books, since the system's temporary folder may be in memory.
    g_autofree char *spool = g_strconcat(lookup, ".outcomes", NULL);
    g_autoptr(FILE) outcomes = fopen(spool, "w+b");
    if (!outcomes || unlink(spool) != 0)
        return cannot_write(spool, error);
    *report = (mb_books_report){.payout = options->payouts[mode]};
    mb_race_result *races = g_new(mb_race_result, MB_BOOKS_AT_ONCE);
    bool written = write_books(books, options, mode, races, outcomes, report, error);
    g_free(races);
    return written && write_lookup(lookup, mode, outcomes, report, error);
}

bool mb_write_books(const char *folder, const mb_books_options *options, mb_books_report *reports,
                    mb_error *error)
{
    if (options->first_seed + options->races - 1 > MB_MAX_SEED)
        return mb_fail(error, MB_BAD_INPUT, "the last book's seed would be over %llu", MB_MAX_SEED);
    for (mb_mode mode = 0; mode < MB_MODE_COUNT; mode++)
        if (!write_mode(folder, options, mode, &reports[mode], error))
            return false;
    g_autofree char *path = g_build_filename(folder, MB_BOOKS_INDEX, NULL);
    g_autofree char *index = mb_books_index_text();
    g_autoptr(GError) failure = NULL;
    return g_file_set_contents(path, index, -1, &failure) ||
           mb_fail(error, MB_FAILED, "%s", failure->message);
}
