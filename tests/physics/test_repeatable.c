// Neither the number of workers nor the instruction set changes a single bit.
#include <stdlib.h>

#include "base/isa.h"
#include "base/random.h"
#include "physics/scene.h"

// Marbles thrown about a shaking tray meet and part, so they keep changing hands.
static uint64_t hash_of_run(int side, int steps, int workers, mb_isa isa)
{
    setenv("MARBLES_ISA", mb_isa_name(isa), 1);
    scene s = {.surface = {0.2f, 0.5f, 0.01f, 0}, .workers = workers, .drive_speed = 94};
    add_floor(&s)->motion = add_motor(&s, (mb_drive){0}, MB_CRANK, MB_Y * 0.004f);
    mb_add_tube(&s.parts, MB_GLASS, -MB_Y, MB_Y * 2, 0, 0.11f * (float)side, 0.01f);
    mb_random random = {7};
    for (int i = 0; i < 3 * side * side; i++) {
        int column = i % side - side / 2, row = i / side % side - side / 2, layer = i / side / side;
        mb_vec3 velocity = MB_X * mb_random_between(&random, -2, 2);
        velocity.z = mb_random_between(&random, -2, 2);
        add_marble(&s, MB_VEC3(column, layer + 1, row) * 0.13f, velocity);
    }
    start(&s);
    uint64_t hash = 0;
    for (int i = 0; i < steps; i++) {
        mb_world_view view = step(&s);
        for (int hit = 0; hit < view.hit_count; hit++)
            hash = mb_mix(hash + (uint64_t)(view.hits[hit].speed * 1e6f));
    }
    assert_between(s.hits, 1000, 1e6);
    assert_between(s.max_overlap, 0, 0.03);
    hash ^= mb_world_hash(s.world);
    stop(&s);
    return hash;
}

// A change to the solver's arithmetic changes these hashes; nothing else may.
static void assert_always_gives(int side, int steps, uint64_t expected)
{
    // The largest team first: libomp leaks when a team grows.
    assert_int_equal(hash_of_run(side, steps, 4, MB_ISA_AVX512), expected);
    assert_int_equal(hash_of_run(side, steps, 2, MB_ISA_AVX2), expected);
    assert_int_equal(hash_of_run(side, steps, 1, MB_ISA_BASELINE), expected);
}

static void a_world_shared_by_islands_gives_the_same_bits(void **state)
{
    (void)state;
    assert_always_gives(10, 480, 0xe2e48da76788bc40U);
}

static void a_world_cut_into_slabs_gives_the_same_bits(void **state)
{
    (void)state;
    assert_always_gives(27, 200, 0x3c196c3424cc3e25U);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_world_shared_by_islands_gives_the_same_bits),
        cmocka_unit_test(a_world_cut_into_slabs_gives_the_same_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
