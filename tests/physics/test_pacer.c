#include "physics/pacer.h"
#include "testing.h"

// The mean cost of a step, on made-up costs.
static double run(mb_pacer *pacer, double team_cost, double solo_cost)
{
    double total = 0;
    int steps = 0;
    for (; total < 60; steps++) {
        double cost = pacer->solo ? solo_cost : team_cost;
        mb_pacer_note_step(pacer, cost);
        total += cost;
    }
    return total / steps;
}

static void it_follows_whichever_is_faster(void **state)
{
    (void)state;
    mb_pacer pacer = {0};
    assert_between(run(&pacer, 1e-4, 2e-4), 1e-4, 1.02e-4);
    assert_between(run(&pacer, 5e-3, 2e-4), 2e-4, 2.1e-4);
    assert_between(run(&pacer, 1e-4, 2e-4), 1e-4, 1.03e-4);
    assert_between(run(&pacer, 0.013, 0.026), 0.013, 0.0133);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(it_follows_whichever_is_faster)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
