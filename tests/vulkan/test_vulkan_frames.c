// A Vulkan back end draws what the CPU draws, and fails cleanly.
// Usage: test_vulkan_frames vulkan|vulkan-rayquery [final]
#include "render/busy.h"
#include "render/likeness.h"
#include "render/vulkan/adapters.h"
#include "vulkan/back_end.h"

enum {
    WIDTH = 45,
    HEIGHT = 51,
    BYTES = 3 * WIDTH * HEIGHT,
};

static mb_recording *recording;
static mb_renderer *keeper; // holds the device open, so that each shader is compiled once

static int record(void **state)
{
    if (scratch_create(state) != 0)
        return -1;
    recording = record_busy(*state);
    keeper = start_renderer(recording, (mb_render_options){8, 8, .device = device});
    return 0;
}

static int forget(void **state)
{
    mb_renderer_destroy(keeper);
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

// The frame is many times what the device binds at once.
static void draft_agrees_with_the_cpu(void **state)
{
    (void)state;
    mb_camera camera = steady_camera();
    camera.shots[0].height = 2;
    mb_render_options options = {300, 250, .workers = 1, .camera = &camera};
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
    const int frames[][2] = {{30, 31}, {31, 32}, {32, 33}, {62, 31}, {31, 32}};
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
static PFN_vkQueueSubmit real_submit;
static PFN_vkWaitForFences real_wait;
static GPtrArray *submitted; // fences

static VkResult note_submit(VkQueue queue, uint32_t count, const VkSubmitInfo *info, VkFence fence)
{
    g_ptr_array_add(submitted, fence);
    return real_submit(queue, count, info, fence);
}

static VkResult wait_only_for_earlier(VkDevice owner, uint32_t count, const VkFence *fences,
                                      VkBool32 all, uint64_t timeout)
{
    return g_ptr_array_find(submitted, fences[0], NULL)
               ? VK_ERROR_UNKNOWN
               : real_wait(owner, count, fences, all, timeout);
}

static VkResult refuse_to_idle(VkQueue queue)
{
    (void)queue;
    return VK_ERROR_UNKNOWN;
}

static void the_device_has_the_next_frame_while_this_one_is_read(void **state)
{
    (void)state;
    mb_renderer *renderer = start_on_gpu(on_cpu(MB_QUALITY_DRAFT, 0));
    mb_error error;
    // Buffers grow in the first frames.
    for (int frame = 50; frame < 53; frame++)
        assert_ok(mb_render_frame_before(renderer, frame / 30.0, (frame + 1) / 30.0, &error),
                  error);
    PFN_vkQueueWaitIdle real_idle = vkQueueWaitIdle;
    real_submit = vkQueueSubmit, real_wait = vkWaitForFences;
    submitted = g_ptr_array_new();
    vkQueueSubmit = note_submit, vkWaitForFences = wait_only_for_earlier,
    vkQueueWaitIdle = refuse_to_idle;
    const uint8_t *image = mb_render_frame_before(renderer, 53 / 30.0, 54 / 30.0, &error);
    vkQueueSubmit = real_submit, vkWaitForFences = real_wait, vkQueueWaitIdle = real_idle;
    assert_ok(image, error);
    assert_true(submitted->len > 0);
    g_ptr_array_unref(submitted);
    mb_renderer_destroy(renderer);
}

static PFN_vkAllocateMemory real_allocate;
static int allocations_left;

static VkResult allocate_a_few(VkDevice owner, const VkMemoryAllocateInfo *info,
                               const VkAllocationCallbacks *callbacks, VkDeviceMemory *memory)
{
    if (allocations_left-- > 0)
        return real_allocate(owner, info, callbacks, memory);
    *memory = (VkDeviceMemory)&allocations_left; // a failed call may leave anything
    return VK_ERROR_OUT_OF_DEVICE_MEMORY;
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
    find_back_end(argc > 1 ? argv[1] : "");
    static mb_adapter narrow;
    narrow = *device.adapter;
    narrow.range = 1 << 21; // bytes
    device.adapter = &narrow;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_validation_layers_are_there),
        cmocka_unit_test(draft_agrees_with_the_cpu),
        cmocka_unit_test(reference_agrees_with_the_cpu),
        cmocka_unit_test(frames_come_right_in_any_order),
        cmocka_unit_test(the_device_has_the_next_frame_while_this_one_is_read),
        cmocka_unit_test(exhausted_memory_is_reported_wherever_it_happens),
    };
    const struct CMUnitTest final[] = {cmocka_unit_test(final_agrees_with_the_cpu)};
    return argc > 2 ? cmocka_run_group_tests(final, record, forget)
                    : cmocka_run_group_tests(tests, record, forget);
}
