#include "derby/series/soak.h"

#include <math.h>

#include "derby/series/audit.h"
#include "derby/series/series.h"

double mb_chi_square_tail(double statistic, int degrees_of_freedom)
{
    if (statistic <= 0)
        return 1;
    // Two more degrees of freedom add one term.
    double half = statistic / 2, tail = degrees_of_freedom % 2 ? erfc(sqrt(half)) : 0;
    for (int k = degrees_of_freedom % 2; k < degrees_of_freedom; k += 2)
        tail += exp(k / 2.0 * log(half) - half - lgamma(k / 2.0 + 1));
    return tail;
}

// `mean` is a sum until the end.
static void widen(mb_spread *spread, double value)
{
    spread->least = fmin(spread->least, value);
    spread->most = fmax(spread->most, value);
    spread->mean += value;
}

static void add_race(mb_soak_report *report, const mb_race_result *result, const mb_audit *audit)
{
    bool stuck = result->finished < result->setup.marbles;
    bool earliest = report->escapes + report->pass_throughs + report->stuck == 0 ||
                    result->setup.seed < report->first_fault.seed;
    if ((stuck || audit->escaped || audit->passed_through) && earliest)
        report->first_fault = result->setup;
    report->escapes += audit->escaped;
    report->pass_throughs += audit->passed_through;
    report->stuck += stuck;
    report->nearest_wall = fminf(report->nearest_wall, sqrtf(audit->nearest_wall2));
    if (stuck)
        return;
    widen(&report->winner_time, result->times[0]);
    widen(&report->last_time, result->times[result->finished - 1]);
    report->half_leader_wins += audit->half_leader == result->order[0];
    report->lead_changes += audit->lead_changes;
    report->wins[result->order[0]]++;
}

static void take_means(mb_soak_report *report, int finished, int marbles)
{
    report->winner_time.mean /= finished;
    report->last_time.mean /= finished;
    report->half_leader_wins /= finished;
    report->lead_changes /= finished;
    double expected = (double)finished / marbles;
    for (int i = 0; i < marbles; i++)
        report->chi_square += pow(report->wins[i] - expected, 2) / expected;
    report->p_value = mb_chi_square_tail(report->chi_square, marbles - 1);
}

typedef struct {
    uint64_t first_seed;
    mb_soak_report *report;
} soak;

static bool audit_race(const void *context, mb_race *race, uint64_t index, int worker,
                       mb_error *error)
{
    (void)worker, (void)error;
    const soak *run = context;
    uint64_t seed = run->first_seed + index;
    mb_race_restart(race, seed, seed % MB_MODE_COUNT);
    mb_audit audit = mb_audit_race(race);
#pragma omp critical
    add_race(run->report, mb_race_standing(race), &audit);
    return true;
}

bool mb_soak(const mb_library *library, const mb_soak_options *options, mb_soak_report *report,
             mb_error *error)
{
    *report = (mb_soak_report){
        .nearest_wall = INFINITY, .winner_time.least = INFINITY, .last_time.least = INFINITY};
    mb_watched_races races = {
        options->marbles, options->races,    audit_race, &(soak){options->first_seed, report},
        options->workers, options->progress, "soak"};
    if (!mb_watch_races(library, &races, error))
        return false;
    take_means(report, options->races - report->stuck, options->marbles);
    return true;
}
