// Neither the number of workers nor the instruction set changes a single bit.
#include <stdlib.h>

#include "base/isa.h"
#include "base/random.h"
#include "physics/scene.h"

// Marbles thrown about a shaking tray meet and part, so islands keep changing hands.
static uint64_t hash_of_run(int workers, mb_isa isa)
{
    setenv("MARBLES_ISA", mb_isa_name(isa), 1);
    scene s = {.surface = {0.2f, 0.5f, 0.01f, 0}, .workers = workers, .drive_speed = 94};
    add_floor(&s)->motion = add_motor(&s, (mb_drive){0}, MB_CRANK, MB_Y * 0.004f);
    mb_add_tube(&s.parts, MB_GLASS, -MB_Y, MB_Y * 2, 0, 1.2f, 0.01f);
    mb_random random = {7};
    for (int i = 0; i < MAX_MARBLES; i++) {
        int column = i % 10, row = i / 10 % 10, layer = i / 100;
        mb_vec3 velocity = MB_X * mb_random_between(&random, -2, 2);
        velocity.z = mb_random_between(&random, -2, 2);
        add_marble(&s, MB_VEC3(column - 4.5f, layer + 1, row - 4.5f) * 0.15f, velocity);
    }
    start(&s);
    uint64_t hash = 0;
    for (int i = 0; i < MB_STEP_RATE; i++) {
        mb_world_view view = step(&s);
        for (int hit = 0; hit < view.hit_count; hit++)
            hash = mb_mix(hash + (uint64_t)(view.hits[hit].speed * 1e6f));
    }
    assert_between(s.hits, 1000, 1e6);
    hash ^= mb_world_hash(s.world);
    stop(&s);
    return hash;
}

static void every_way_of_running_gives_the_same_bits(void **state)
{
    (void)state;
    uint64_t expected = hash_of_run(1, MB_ISA_BASELINE);
    // The larger team first: libomp leaks when a team grows.
    assert_int_equal(hash_of_run(4, MB_ISA_AVX512), expected);
    assert_int_equal(hash_of_run(2, MB_ISA_AVX2), expected);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_way_of_running_gives_the_same_bits)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
