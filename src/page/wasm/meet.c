#include <stdlib.h>

#include "derby/receipt/link.h"
#include "page/wasm/page.h"

static mb_race_result job;

page_meet *page_create_meet(void)
{
    page_meet *meet = page_allocate(sizeof *meet);
    if (meet)
        *meet = (page_meet){
            .draw = {page_library, {host_sha256, host_hmac_sha256}, .card.winners = 1},
        };
    return meet;
}

void page_destroy_meet(page_meet *meet)
{
    mb_contest_destroy(meet->contest);
    mb_draw_clear(&meet->draw);
    free(meet);
}

void page_set_winners(page_meet *meet, int winners)
{
    meet->draw.card.winners = winners;
}

bool page_set_seed(page_meet *meet, const char *seed)
{
    unsigned long long number;
    const char *at = seed;
    if (!mb_take_whole(&at, MB_MAX_SEED, &number) || *at)
        return mb_fail(&page_error, MB_BAD_INPUT,
                       "the seed cannot be '%.40s'; use a whole number from 0 to %llu", seed,
                       MB_MAX_SEED);
    meet->draw.card.seed = number;
    return true;
}

bool page_read_link(page_meet *meet, const char *link)
{
    return mb_link_read(link, page_library, &meet->draw.card, &page_error);
}

int page_begin_contest(page_meet *meet)
{
    meet->contest = mb_contest_create(&meet->draw.card, &page_error);
    return meet->contest ? meet->contest->heats + 1 : 0;
}

void *page_job(void)
{
    return &job;
}

int page_job_size(void)
{
    return sizeof job;
}

void page_prepare_job(const page_meet *meet, int race)
{
    job.setup = mb_contest_setup(meet->contest, race);
}

bool page_run_job(void)
{
    mb_race *race = mb_race_create(page_library, job.setup, &page_error);
    bool ran = race && mb_race_run(race, &page_error);
    if (ran)
        job = *mb_race_standing(race);
    mb_race_destroy(race);
    return ran;
}

bool page_record_job(page_meet *meet, int race)
{
    return mb_contest_record(meet->contest, race, &job, &page_error);
}
