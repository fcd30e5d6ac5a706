// How a pass is cut into dispatches, for frames and devices that a software driver is too slow for.
#include "render/tile.h"
#include "render/vulkan/batches.h"
#include "testing.h"

#define GIGABYTE ((VkDeviceSize)1 << 30)
#define LEAST_RANGE (1 << 27) // that Vulkan allows, bytes

static mb_adapter card(int gigabytes, VkDeviceSize range)
{
    return (mb_adapter){.properties.deviceType = VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU,
                        .own_memory = gigabytes * GIGABYTE,
                        .range = range};
}

// Returns how many dispatches the pass takes.
static int check_pass(mb_adapter adapter, int pass, Frame frame, int looks, int most_paths)
{
    frame.effort.most = looks;
    mb_job job = {.pass = pass, .buffers.frames = &frame, .count = mb_tile_count(&frame)};
    int dispatches = 0, first = 0;
    while (first < job.count) {
        Batch batch = mb_plan_batch(&adapter, &job, first);
        assert_int_equal(batch.first, first);
        assert_in_range(batch.count, 1, 65535);
        assert_between((double)batch.count * GROUP_SIZE(pass) * batch.to_look, 1, most_paths);
        assert_int_equal(batch.window * sizeof(float) % 256, 0);
        if (batch.to_look < looks)
            assert_in_range(batch.count * GROUP_SIZE(pass) * TALLY_BYTES, 1, adapter.range);
        dispatches += (looks + batch.to_look - 1) / batch.to_look;
        first += batch.count;
    }
    assert_int_equal(first, job.count);
    return dispatches;
}

static void no_number_of_samples_lengthens_a_dispatch(void **state)
{
    (void)state;
    Frame frame = mb_blank_frame(1080, 1920);
    mb_adapter integrated = card(64, LEAST_RANGE);
    integrated.properties.deviceType = VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU;
    for (int looks = 1; looks <= 65536; looks *= 4) {
        check_pass(integrated, PASS_SAMPLE, frame, looks, 1 << 19);
        check_pass(card(4, LEAST_RANGE), PASS_SAMPLE, frame, looks, 1 << 21);
        check_pass(card(140, 2 * GIGABYTE), PASS_SAMPLE, frame, looks, 1 << 25);
    }
}

// The device drains between dispatches.
static void a_large_card_gets_few_dispatches(void **state)
{
    (void)state;
    mb_adapter large = card(80, 2 * GIGABYTE);
    assert_int_equal(check_pass(large, PASS_SAMPLE, mb_blank_frame(1080, 1920), 64, 1 << 25), 4);
    assert_int_equal(check_pass(large, PASS_WATCH, mb_blank_frame(2160, 3840), 1, 1 << 25), 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_number_of_samples_lengthens_a_dispatch),
        cmocka_unit_test(a_large_card_gets_few_dispatches),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
