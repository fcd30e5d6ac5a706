// Which device is taken, on made-up computers.
#include <string.h>

#include "base/array.h"
#include "render/vulkan/adapters.h"
#include "scratch.h"

static mb_adapter made_up(const char *name, VkPhysicalDeviceType type, int gigabytes, bool queries)
{
    mb_adapter adapter = {.properties.deviceType = type,
                          .own_memory = (VkDeviceSize)gigabytes << 30,
                          .ray_queries = queries,
                          .largest = UINT32_MAX};
    g_strlcpy(adapter.properties.deviceName, name, sizeof adapter.properties.deviceName);
    return adapter;
}

#define SOFTWARE made_up("software", VK_PHYSICAL_DEVICE_TYPE_CPU, 64, true)
#define INTEGRATED made_up("integrated", VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU, 16, true)
#define OLD_CARD made_up("old card", VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU, 4, false)
#define NEW_CARD made_up("new card", VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU, 12, true)
#define WITH_THREADS(threads, ...)                                                                \
    ((mb_adapters){(mb_adapter[]){__VA_ARGS__}, MB_COUNT(((mb_adapter[]){__VA_ARGS__})), threads, \
                   NULL})
#define COMPUTER(...) WITH_THREADS(8, __VA_ARGS__)

static void check_choice(mb_adapters computer, mb_device_kind asked, int side, const char *name,
                         mb_device_kind kind)
{
    mb_device device;
    mb_error error;
    assert_ok(mb_choose_among(computer, &device, asked, side, side, &error), error);
    assert_string_equal(mb_device_name(device), name);
    assert_int_equal(device.kind, kind);
}

static void check_refusal(mb_adapters computer, mb_device_kind asked, int side, const char *words)
{
    mb_device device;
    mb_error error;
    assert_false(mb_choose_among(computer, &device, asked, side, side, &error));
    assert_error(error, MB_FAILED, words);
    check_choice(computer, MB_DEVICE_AUTO, 8192, "the CPU", MB_DEVICE_CPU);
}

static void auto_takes_the_best_real_device(void **state)
{
    (void)state;
    check_choice(COMPUTER(SOFTWARE), MB_DEVICE_AUTO, 1080, "the CPU", MB_DEVICE_CPU);
    check_choice(COMPUTER(SOFTWARE, INTEGRATED, OLD_CARD), MB_DEVICE_AUTO, 1080, "old card",
                 MB_DEVICE_VULKAN);
    check_choice(COMPUTER(OLD_CARD, NEW_CARD, INTEGRATED), MB_DEVICE_AUTO, 1080, "new card",
                 MB_DEVICE_RAYQUERY);
    check_choice(COMPUTER(OLD_CARD, INTEGRATED), MB_DEVICE_AUTO, 3500, "integrated",
                 MB_DEVICE_RAYQUERY);
}

static void ray_queries_outweigh_a_little_memory(void **state)
{
    (void)state;
    mb_adapter roomy = OLD_CARD;
    roomy.own_memory = (VkDeviceSize)16 << 30;
    check_choice(COMPUTER(roomy, NEW_CARD), MB_DEVICE_AUTO, 1080, "new card", MB_DEVICE_RAYQUERY);
    roomy.own_memory = (VkDeviceSize)80 << 30;
    check_choice(COMPUTER(NEW_CARD, roomy), MB_DEVICE_AUTO, 1080, "old card", MB_DEVICE_VULKAN);
}

static void a_large_processor_beats_its_small_graphics(void **state)
{
    (void)state;
    mb_adapter plain = INTEGRATED, tiny = INTEGRATED;
    plain.ray_queries = false;
    tiny.compute_units = 2;
    check_choice(WITH_THREADS(24, plain, tiny), MB_DEVICE_AUTO, 1080, "the CPU", MB_DEVICE_CPU);
    check_choice(WITH_THREADS(24, plain), MB_DEVICE_VULKAN, 1080, "integrated", MB_DEVICE_VULKAN);
    check_choice(WITH_THREADS(8, plain), MB_DEVICE_AUTO, 1080, "integrated", MB_DEVICE_VULKAN);
    check_choice(WITH_THREADS(24, INTEGRATED), MB_DEVICE_AUTO, 1080, "integrated",
                 MB_DEVICE_RAYQUERY);
    check_choice(WITH_THREADS(64, OLD_CARD), MB_DEVICE_AUTO, 1080, "old card", MB_DEVICE_VULKAN);
}

static void a_named_kind_takes_the_best_device_that_has_it(void **state)
{
    (void)state;
    check_choice(COMPUTER(SOFTWARE), MB_DEVICE_VULKAN, 1080, "software", MB_DEVICE_VULKAN);
    check_choice(COMPUTER(SOFTWARE, NEW_CARD), MB_DEVICE_VULKAN, 1080, "new card",
                 MB_DEVICE_VULKAN);
    check_choice(COMPUTER(OLD_CARD, INTEGRATED), MB_DEVICE_RAYQUERY, 1080, "integrated",
                 MB_DEVICE_RAYQUERY);
}

static void a_refusal_says_what_is_lacking(void **state)
{
    (void)state;
    check_refusal(COMPUTER(SOFTWARE, OLD_CARD), MB_DEVICE_RAYQUERY, 1080,
                  "old card lacks ray queries");
    check_refusal(COMPUTER(NEW_CARD), MB_DEVICE_VULKAN, 8192, "new card lacks room for a frame");
    mb_adapter ancient = OLD_CARD;
    ancient.lacks = "Vulkan 1.1";
    check_refusal(COMPUTER(ancient), MB_DEVICE_VULKAN, 1080, "old card lacks Vulkan 1.1");
    check_choice(COMPUTER(ancient), MB_DEVICE_AUTO, 1080, "the CPU", MB_DEVICE_CPU);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(auto_takes_the_best_real_device),
        cmocka_unit_test(ray_queries_outweigh_a_little_memory),
        cmocka_unit_test(a_large_processor_beats_its_small_graphics),
        cmocka_unit_test(a_named_kind_takes_the_best_device_that_has_it),
        cmocka_unit_test(a_refusal_says_what_is_lacking),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
