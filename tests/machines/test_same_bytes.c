// An episode gives the same files for any workers and on each instruction set.
#include "base/isa.h"
#include "machines/targets.h"
#include "scratch.h"

typedef struct {
    int lanes, rows, groups;
    uint64_t state_hash;
} pinned_bake;

// A change to the solver or to the sorter changes these; nothing else may.
static const pinned_bake bakes[] = {{33, 4, 7, 0x8ba4a6cb1e2f0f3U},
                                    {33, 4, 33, 0xba8f63713c85892U}};
static const pinned_bake small_bakes[] = {{2, 2, 1, 0xd92f1bf0f716ee67U},
                                          {3, 2, 3, 0x9690fc1b0e745e1fU}};

static char *digest_of_bake(const char *folder, pinned_bake bake, int workers, mb_isa isa)
{
    g_setenv("MARBLES_ISA", mb_isa_name(isa), true);
    target t;
    make_target(&t, bake.lanes, bake.rows, bake.groups, 2);
    t.options.workers = workers;
    mb_bake_result result;
    mb_error error;
    assert_ok(mb_sorter_bake(&t.options, folder, (mb_progress){0}, &result, &error), error);
    assert_int_equal(result.correct, bake.lanes * bake.rows);
    assert_int_equal(result.state_hash, bake.state_hash);
    mb_bake_result_destroy(&result);

    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    const char *names[] = {"trajectory.bin", "kinematics.bin", "hits.bin"};
    for (int i = 0; i < MB_COUNT(names); i++) {
        g_autofree char *path = g_build_filename(folder, names[i], NULL), *bytes = NULL;
        gsize size = 0;
        assert_true(g_file_get_contents(path, &bytes, &size, NULL));
        g_checksum_update(digest, (const guchar *)bytes, (gssize)size);
    }
    return g_strdup(g_checksum_get_string(digest));
}

static void every_way_of_baking_writes_the_same_bytes(void **state)
{
    for (int i = 0; i < MB_COUNT(bakes); i++) {
        g_autofree char *widest = digest_of_bake(*state, bakes[i], 3, MB_ISA_AVX512);
        g_autofree char *middle = digest_of_bake(*state, bakes[i], 2, MB_ISA_AVX2);
        g_autofree char *plain = digest_of_bake(*state, bakes[i], 1, MB_ISA_BASELINE);
        assert_string_equal(widest, plain);
        assert_string_equal(middle, plain);
    }
}

// These are quick enough to emulate.
static void small_bakes_give_their_hashes(void **state)
{
    for (int i = 0; i < MB_COUNT(small_bakes); i++)
        g_free(digest_of_bake(*state, small_bakes[i], 1, MB_ISA_BASELINE));
}

int main(void)
{
    const struct CMUnitTest tests[] = {scratch_test(every_way_of_baking_writes_the_same_bytes),
                                       scratch_test(small_bakes_give_their_hashes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
