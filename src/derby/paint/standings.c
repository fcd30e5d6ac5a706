#include "derby/paint/standings.h"

#define FADE 0.08   // s, out and then as long in
#define PERIOD 0.49 // s; standings that changed oftener could not be read

// A finish does not wait for the period.
void mb_standings_update(mb_standings *standings, const mb_show *show, double time)
{
    int best[MB_RACE_MAX_MARBLES], people = mb_show_standings(show, best);
    int count = people < MB_STANDINGS_ROWS ? people : MB_STANDINGS_ROWS;
    double wait = PERIOD;
    for (int row = 0; row < count; row++)
        if (mb_show_has_finished(show, best[row]) && !standings->coming[row].finished)
            wait = 2 * FADE;
    if (standings->count && time < standings->listed_time + wait)
        return;
    for (int row = 0; row < count; row++) {
        mb_standing now = {show->runners[best[row]].person, mb_show_has_finished(show, best[row]),
                           1};
        standings->leaving[row] = standings->count ? standings->coming[row] : now;
        standings->coming[row] = now;
    }
    standings->count = count;
    standings->listed_time = time;
}

mb_standing mb_standings_row(const mb_standings *standings, int row, double time)
{
    mb_standing leaving = standings->leaving[row], coming = standings->coming[row];
    if (leaving.person == coming.person)
        return coming;
    float turn = (float)((time - standings->listed_time) / FADE - 1);
    mb_standing shown = turn < 0 ? leaving : coming;
    shown.opacity = mb_min(fabsf(turn), 1);
    return shown;
}
