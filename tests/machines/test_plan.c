// What is known of a bake beforehand: its length, but not its marbles' order.
#include "machines/targets.h"

static mb_plan plan_for(const target *t)
{
    mb_plan plan;
    mb_error error;
    assert_true(mb_sorter_plan(&t->options, &plan, &error));
    return plan;
}

static double mean_length(target *t, int bakes)
{
    double sum = 0;
    for (t->options.seed = 1; t->options.seed <= (uint64_t)bakes; t->options.seed++) {
        mb_sorter_run run;
        for (start_run(&run, t); is_running(&run); advance(&run))
            mb_sorter_control(&run);
        sum += mb_world_look(run.world).time;
        mb_sorter_run_destroy(&run);
    }
    return sum / bakes;
}

static void the_plan_is_within_a_tenth_of_the_mean_bake(void **state)
{
    (void)state;
    const int layouts[][3] = {{6, 12, 6}, {6, 10, 1}};
    for (int i = 0; i < MB_COUNT(layouts); i++) {
        target t;
        make_target(&t, layouts[i][0], layouts[i][1], layouts[i][2], 5);
        mb_plan plan = plan_for(&t);
        assert_near(plan.expected / mean_length(&t, 5), 1, 0.1);
        assert_between(plan.long_run / plan.expected, 1.05, 1.4);
    }
}

// Each of a lane's marbles has its own colour. Over many seeds, each place in the chamber must hold
// each of them equally often, and each must be followed by each other equally often.
static void a_chambers_order_says_nothing_of_the_targets(void **state)
{
    (void)state;
    enum {
        ROWS = 6,
        SEEDS = 600
    };
    target t;
    make_target(&t, 1, ROWS, 1, ROWS);
    for (int row = 0; row < ROWS; row++)
        t.cells[row] = (uint8_t)row;
    int in_place[ROWS][ROWS] = {0}, following[ROWS][ROWS] = {0};
    for (t.options.seed = 1; t.options.seed <= SEEDS; t.options.seed++) {
        mb_sorter_run run;
        start_run(&run, &t);
        for (int marble = 0; marble < ROWS; marble++)
            in_place[marble][run.colors[marble]]++;
        following[run.colors[0]][run.colors[1]]++;
        mb_sorter_run_destroy(&run);
    }
    double places = 0, pairs = 0, a_place = (double)SEEDS / ROWS, a_pair = a_place / (ROWS - 1);
    for (int a = 0; a < ROWS; a++) {
        for (int b = 0; b < ROWS; b++) {
            places += pow(in_place[a][b] - a_place, 2) / a_place * (ROWS - 1) / ROWS;
            pairs += a == b ? 0 : pow(following[a][b] - a_pair, 2) / a_pair;
        }
    }
    // The middle 99.8% of chi-square with 25 and 29 degrees of freedom.
    assert_between(places, 8.6, 52.6);
    assert_between(pairs, 11, 58.3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_plan_is_within_a_tenth_of_the_mean_bake),
        cmocka_unit_test(a_chambers_order_says_nothing_of_the_targets),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
