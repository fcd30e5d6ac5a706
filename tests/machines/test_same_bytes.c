// An episode gives the same files for any workers and on each instruction set.
#include "base/isa.h"
#include "machines/targets.h"
#include "scratch.h"

typedef struct {
    int groups;
    uint64_t state_hash;
} pinned_bake;

// A change to the solver or to the sorter changes these; nothing else may.
static const pinned_bake bakes[] = {{7, 0x8ba4a6cb1e2f0f3U}, {33, 0xba8f63713c85892U}};

static char *digest_of_bake(const char *folder, pinned_bake bake, int workers, mb_isa isa)
{
    g_setenv("MARBLES_ISA", mb_isa_name(isa), true);
    target t;
    make_target(&t, 33, 4, bake.groups, 2);
    t.options.workers = workers;
    mb_bake_result result;
    mb_error error;
    assert_ok(mb_sorter_bake(&t.options, folder, (mb_progress){0}, &result, &error), error);
    assert_int_equal(result.correct, 33 * 4);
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

int main(void)
{
    const struct CMUnitTest tests[] = {scratch_test(every_way_of_baking_writes_the_same_bytes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
