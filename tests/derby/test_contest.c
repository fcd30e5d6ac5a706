#include "derby/draw/run_contest.h"
#include "derby/receipt/link.h"
#include "derby/series/soak.h"
#include "derby/towers.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(mb_contest, mb_contest_destroy)

static mb_card card_of(const char *const *names, const int *tickets)
{
    mb_card card = {.winners = 1};
    mb_error error;
    for (int i = 0; names[i]; i++)
        assert_ok(mb_entrants_add(&card.entrants, names[i], tickets[i], &error), error);
    return card;
}

static void assert_wins_follow_tickets(const int *wins, const mb_entrants *entrants, int contests)
{
    double chi_square = 0;
    for (int i = 0; i < entrants->people.count; i++) {
        double expected = (double)contests * entrants->people.items[i].tickets / entrants->tickets;
        chi_square += pow(wins[i] - expected, 2) / expected;
    }
    assert_true(mb_chi_square_tail(chi_square, entrants->people.count - 1) > 0.001);
}

// On this ramp the marble that starts furthest right nearly always wins.
static void tickets_set_the_chance_and_position_does_not(void **state)
{
    (void)state;
    g_autoptr(mb_library) library = library_of("height 6\nline 0,1 9,5");
    mb_card card = card_of((const char *[]){"Ann", "Li", "Bo", NULL}, (int[]){1, 3, 1});
    int wins[3] = {0};
    for (card.seed = 0; card.seed < 2000; card.seed++) {
        mb_error error;
        g_autoptr(mb_contest) contest = mb_run_contest(&card, library, 1, (mb_progress){0}, &error);
        assert_ok(contest, error);
        wins[contest->order[0]]++;
    }
    assert_wins_follow_tickets(wins, &card.entrants, 2000);
    mb_entrants_clear(&card.entrants);
}

// Records races in which the marbles finish in the order of their numbers.
static mb_contest *run_rigged(const mb_card *card)
{
    mb_error error;
    mb_contest *contest = mb_contest_create(card, &error);
    assert_ok(contest, error);
    static mb_race_result result;
    for (int i = 0; i < MB_RACE_MAX_MARBLES; i++)
        result.times[i] = result.order[i] = i;
    for (int race = 0; race <= contest->heats; race++) {
        result.finished = mb_contest_setup(contest, race).marbles;
        assert_between(result.finished, MB_RACE_MIN_MARBLES, MB_RACE_MAX_MARBLES);
        assert_ok(mb_contest_record(contest, race, &result, &error), error);
    }
    return contest;
}

static void the_deal_to_heats_alone_makes_them_fair(void **state)
{
    (void)state;
    mb_card card = card_of((const char *[]){"Ann", "Li", "Bo", NULL}, (int[]){100, 700, 201});
    int wins[3] = {0};
    for (card.seed = 0; card.seed < 2000; card.seed++) {
        g_autoptr(mb_contest) contest = run_rigged(&card);
        assert_int_equal(contest->heats, 3);
        wins[contest->order[0]]++;
    }
    assert_wins_follow_tickets(wins, &card.entrants, 2000);
    mb_entrants_clear(&card.entrants);
}

static void everyone_is_ranked_once_at_any_size(void **state)
{
    (void)state;
    const int sizes[] = {2, 500, 501, 10001, MB_MAX_TICKETS};
    for (int i = 0; i < MB_COUNT(sizes); i++) {
        mb_card card = {.winners = 1};
        mb_error error;
        assert_ok(mb_entrants_number(&card.entrants, sizes[i], &error), error);
        g_autoptr(mb_contest) contest = run_rigged(&card);
        g_autofree int *seen = g_new0(int, sizes[i]);
        for (int place = 0; place < sizes[i]; place++)
            assert_int_equal(seen[contest->order[place]]++, 0);
        assert_int_equal(contest->finalists, mb_contest_setup(contest, contest->heats).marbles);
        mb_entrants_clear(&card.entrants);
    }
}

static void heats_do_not_depend_on_the_workers(void **state)
{
    (void)state;
    g_autoptr(mb_library) library = library_of(SHORT_TOWER);
    mb_card card = {.winners = 1};
    mb_error error;
    assert_ok(mb_entrants_number(&card.entrants, 1001, &error), error);
    g_autoptr(mb_contest) one = mb_run_contest(&card, library, 1, (mb_progress){0}, &error);
    g_autoptr(mb_contest) three = mb_run_contest(&card, library, 3, (mb_progress){0}, &error);
    assert_int_equal(one->hash, three->hash);
    assert_memory_equal(one->order, three->order, 1001 * sizeof(int));
    mb_entrants_clear(&card.entrants);
}

static void no_name_is_a_formula_in_the_csv(void **state)
{
    (void)state;
    mb_card card = card_of((const char *[]){"=1+1", "Lu, \"Ace\"", "@li", NULL}, (int[]){2, 1, 1});
    g_autoptr(mb_contest) contest = run_rigged(&card);
    mb_error error;
    g_autofree char *csv = mb_results_csv(contest, &error);
    assert_string_equal(csv,
                        MB_RESULTS_CSV_START "1,\"'=1+1\",2,winner,final,0.000\r\n"
                                             "2,\"Lu, \"\"Ace\"\"\",1,alternate,final,2.000\r\n"
                                             "3,\"'@li\",1,,final,3.000\r\n");
    mb_entrants_clear(&card.entrants);
}

static bool reads(const char *link, const mb_library *library, mb_error *error)
{
    mb_card card = {0};
    bool read = mb_link_read(link, library, &card, error);
    mb_entrants_clear(&card.entrants);
    return read;
}

static void a_link_gives_back_its_card_or_nothing(void **state)
{
    (void)state;
    g_autoptr(mb_library) library = library_of(SHORT_TOWER);
    mb_card card =
        card_of((const char *[]){"</script>", "🎲 #&%.", "=1+1", NULL}, (int[]){1, 30, 1});
    card = (mb_card){card.entrants, MB_MAX_SEED, MB_MODE_PLACE, 2};
    mb_error error;
    g_autofree char *link = mb_link_write(&card, library, "https://example.com/r#old", &error);
    assert_true(g_regex_match_simple("^https://example.com/r#race=[-_.A-Za-z0-9]+$", link, 0, 0));

    mb_card copy = {0};
    g_autofree char *themed = g_strconcat(link, "&theme=starlight", NULL);
    assert_ok(mb_link_read(themed, library, &copy, &error), error);
    assert_true(copy.seed == card.seed && copy.mode == card.mode && copy.winners == 2);
    assert_int_equal(copy.entrants.people.count, 3);
    for (int i = 0; i < 3; i++) {
        assert_string_equal(copy.entrants.people.items[i].name, card.entrants.people.items[i].name);
        assert_int_equal(copy.entrants.people.items[i].tickets,
                         card.entrants.people.items[i].tickets);
    }

    g_autoptr(mb_library) other = builtin_library();
    assert_false(reads(link, other, &error));
    assert_error(error, MB_BAD_INPUT, "would be a different race");
    assert_false(reads("#race=99.laid-out-in-another-way", library, &error));
    assert_error(error, MB_BAD_INPUT, "this link is for kernel 99");
    for (char *at = strchr(link, '#'); *at; at++) {
        char kept = *at;
        *at = kept == '1' ? '2' : '1';
        assert_false(reads(link, library, &error));
        *at = 0;
        assert_false(reads(link, library, &error));
        *at = kept;
    }
    mb_entrants_clear(&card.entrants);
    mb_entrants_clear(&copy.entrants);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tickets_set_the_chance_and_position_does_not),
        cmocka_unit_test(the_deal_to_heats_alone_makes_them_fair),
        cmocka_unit_test(everyone_is_ranked_once_at_any_size),
        cmocka_unit_test(heats_do_not_depend_on_the_workers),
        cmocka_unit_test(no_name_is_a_formula_in_the_csv),
        cmocka_unit_test(a_link_gives_back_its_card_or_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
