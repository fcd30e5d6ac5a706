// --device, on a computer that has only a software driver, or no driver, or no loader.
#include "cli/shell.h"

#define STILL "marbles render e --still 3 --size 18x32 --quality draft --redo -o a.png"
// The dynamic linker finds these files first, and cannot load them.
#define NO_LOADER "LD_LIBRARY_PATH=\"$PWD/lib\" "
#define NO_DRIVER "VK_ICD_FILENAMES=\"$PWD/none.json\" "

static int bake_once(void **state)
{
    if (inside_enter(state) != 0)
        return -1;
    put_file("lib/libvulkan.so.1", "");
    put_file("lib/libvulkan.so", "");
    shell(0, "marbles new e --picture procedural:sunset --lanes 2 --rows 2 && marbles bake e");
    return 0;
}

static void auto_falls_to_the_cpu_without_a_word_of_complaint(void **state)
{
    (void)state;
    const char *commands[] = {STILL, NO_LOADER STILL, NO_DRIVER STILL};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        shell(0, commands[i]);
        assert_non_null(strstr(shell_out, "traced on the CPU\n"));
        assert_string_equal(shell_err, "");
    }
}

static void a_named_device_says_what_is_missing(void **state)
{
    (void)state;
    shell(1, NO_LOADER STILL " --device vulkan");
    assert_string_equal(shell_err, "marbles: cannot trace with vulkan: there is no Vulkan loader "
                                   "(libvulkan.so.1); use --device cpu\n");
    // Before the bake, which takes far longer.
    shell(1, NO_DRIVER "marbles sort procedural:sunset -o a.mp4 --device vulkan-rayquery");
    assert_string_equal(shell_err, "marbles: cannot trace with vulkan-rayquery: no Vulkan driver "
                                   "has a device; use --device cpu\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(auto_falls_to_the_cpu_without_a_word_of_complaint),
        cmocka_unit_test(a_named_device_says_what_is_missing),
    };
    return cmocka_run_group_tests(tests, bake_once, inside_leave);
}
