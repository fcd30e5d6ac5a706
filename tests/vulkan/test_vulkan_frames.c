// A Vulkan back end draws what the CPU draws, and fails cleanly.
// Usage: test_vulkan_frames vulkan|vulkan-rayquery [final]
#include "render/busy.h"
#include "render/likeness.h"
#include "render/vulkan/adapters.h"

enum {
    WIDTH = 45,
    HEIGHT = 51,
    BYTES = 3 * WIDTH * HEIGHT,
    SKIPPED = 77,
};

static mb_device device;
static mb_recording *recording;

static int record(void **state)
{
    if (scratch_create(state) != 0)
        return -1;
    recording = record_busy(*state);
    return 0;
}

static int forget(void **state)
{
    mb_recording_close(recording);
    return scratch_destroy(state);
}

static mb_render_options on_cpu(mb_quality quality, int spp)
{
    return (mb_render_options){WIDTH, HEIGHT, quality, spp, .workers = 1};
}

static mb_renderer *start_on_gpu(mb_render_options options)
{
    options.device = device;
    return start_renderer(recording, options);
}

static void check_likeness(mb_render_options options, const uint8_t *image, double time,
                           double least)
{
    g_autofree uint8_t *expected = draw_alone(recording, options, time);
    double psnr = psnr_of(compare_frames(image, expected, options.width, options.height));
    print_message("%.1f dB at %.2f s\n", psnr, time);
    assert_between(psnr, least, INFINITY);
}

static void the_validation_layers_are_there(void **state)
{
    (void)state;
    VkLayerProperties layers[16];
    uint32_t count = MB_COUNT(layers);
    assert_int_equal(vkEnumerateDeviceLayerProperties(device.adapter->handle, &count, layers), 0);
    bool found = false;
    for (uint32_t i = 0; i < count; i++)
        found |= g_str_equal(layers[i].layerName, "VK_LAYER_KHRONOS_validation");
    assert_true(found);
}

// The frame has more tiles than one dispatch takes.
static void draft_agrees_with_the_cpu(void **state)
{
    (void)state;
    mb_camera camera = steady_camera();
    camera.shots[0].height = 2;
    mb_render_options options = {400, 330, .workers = 1, .camera = &camera};
    mb_renderer *renderer = start_on_gpu(options);
    check_likeness(options, draw(renderer, 11 / 30.0), 11 / 30.0, 55);
    mb_renderer_destroy(renderer);
}

// Both take the same samples, so only rounding parts them, which is far less than their noise.
static void reference_agrees_with_the_cpu(void **state)
{
    (void)state;
    mb_render_options options = on_cpu(MB_QUALITY_REFERENCE, 21);
    mb_renderer *renderer = start_on_gpu(options);
    check_likeness(options, draw(renderer, 1.1), 1.1, 50);
    mb_renderer_destroy(renderer);
}

static void check_any_order(mb_quality quality)
{
    mb_render_options options = on_cpu(quality, 0);
    mb_renderer *renderer = start_on_gpu(options);
    // On from one to the next, then past the frame that was promised, then back.
    const int frames[][2] = {{30, 31}, {31, 32}, {32, 33}, {65, 31}, {31, 32}};
    g_autofree uint8_t *first_time = NULL;
    for (int i = 0; i < MB_COUNT(frames); i++) {
        mb_error error;
        double time = frames[i][0] / 30.0;
        const uint8_t *image = mb_render_frame_before(renderer, time, frames[i][1] / 30.0, &error);
        assert_ok(image, error);
        check_likeness(options, image, time, 48);
        if (frames[i][0] == 31 && first_time)
            assert_memory_equal(image, first_time, BYTES);
        else if (frames[i][0] == 31)
            first_time = g_memdup2(image, BYTES);
    }
    mb_renderer_destroy(renderer);
}

static void frames_come_right_in_any_order(void **state)
{
    (void)state;
    check_any_order(MB_QUALITY_DRAFT);
}

static void final_agrees_with_the_cpu(void **state)
{
    (void)state;
    check_any_order(MB_QUALITY_FINAL);
}

// volk keeps the driver's functions in variables, where these can stand in for them.
static VkResult lose_device(VkQueue queue, uint32_t count, const VkSubmitInfo *info, VkFence fence)
{
    (void)queue, (void)count, (void)info, (void)fence;
    return VK_ERROR_DEVICE_LOST;
}

static PFN_vkAllocateMemory real_allocate;
static int allocations_left;

static VkResult allocate_a_few(VkDevice owner, const VkMemoryAllocateInfo *info,
                               const VkAllocationCallbacks *callbacks, VkDeviceMemory *memory)
{
    return allocations_left-- > 0 ? real_allocate(owner, info, callbacks, memory)
                                  : VK_ERROR_OUT_OF_DEVICE_MEMORY;
}

static void a_lost_device_is_reported(void **state)
{
    (void)state;
    mb_renderer *renderer = start_on_gpu(on_cpu(MB_QUALITY_DRAFT, 0));
    PFN_vkQueueSubmit real_submit = vkQueueSubmit;
    vkQueueSubmit = lose_device;
    mb_error error;
    const uint8_t *image = mb_render_frame(renderer, 1.1, &error);
    vkQueueSubmit = real_submit;
    assert_null(image);
    assert_error(error, MB_FAILED, "was lost");
    assert_null(mb_render_frame(renderer, 1, &error));
    mb_renderer_destroy(renderer);
}

static void exhausted_memory_is_reported_wherever_it_happens(void **state)
{
    (void)state;
    real_allocate = vkAllocateMemory;
    vkAllocateMemory = allocate_a_few;
    for (int allowed = 0; allowed < 28; allowed += 3) {
        allocations_left = allowed;
        mb_renderer *renderer = start_on_gpu(on_cpu(MB_QUALITY_DRAFT, 0));
        mb_error error;
        assert_null(mb_render_frame(renderer, 1.1, &error));
        assert_error(error, MB_FAILED, "ran out of memory");
        mb_renderer_destroy(renderer);
    }
    vkAllocateMemory = real_allocate;
}

int main(int argc, char **argv)
{
    bool queries = argc > 1 && g_str_equal(argv[1], mb_device_kinds[MB_DEVICE_RAYQUERY]);
    mb_error error;
    if (!mb_device_choose(&device, queries ? MB_DEVICE_RAYQUERY : MB_DEVICE_VULKAN, WIDTH, HEIGHT,
                          &error)) {
        printf("%s: %s\n", queries ? "skipped" : "failed", error.message);
        return queries ? SKIPPED : 1;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_validation_layers_are_there),
        cmocka_unit_test(draft_agrees_with_the_cpu),
        cmocka_unit_test(reference_agrees_with_the_cpu),
        cmocka_unit_test(frames_come_right_in_any_order),
        cmocka_unit_test(a_lost_device_is_reported),
        cmocka_unit_test(exhausted_memory_is_reported_wherever_it_happens),
    };
    const struct CMUnitTest slow[] = {cmocka_unit_test(final_agrees_with_the_cpu)};
    return argc > 2 ? cmocka_run_group_tests(slow, record, forget)
                    : cmocka_run_group_tests(tests, record, forget);
}
