// Runs command lines as a user types them. The build puts its `marbles` first on the PATH.
#pragma once

#include <cJSON.h>
#include <sys/wait.h>

#include "inside.h"

// What the last command printed.
static char *shell_out, *shell_err;

static inline void shell(int expected_status, const char *command)
{
    g_clear_pointer(&shell_out, g_free);
    g_clear_pointer(&shell_err, g_free);
    g_autofree char *script = g_strconcat("PATH=\"$0:$PATH\"; ", command, NULL);
    char *arguments[] = {"/bin/sh", "-c", script, MARBLES_FOLDER, NULL};
    int status = 0;
    assert_true(g_spawn_sync(NULL, arguments, NULL, G_SPAWN_DEFAULT, NULL, NULL, &shell_out,
                             &shell_err, &status, NULL));
    if (!WIFEXITED(status) || WEXITSTATUS(status) != expected_status)
        fail_msg("`%s` ended with wait status %#x, not exit %d:\n%s", command, status,
                 expected_status, shell_err);
}

static inline void assert_prints(const char *command, const char *expected)
{
    shell(0, command);
    assert_string_equal(shell_out, expected);
}

static inline void assert_bad_input(const char *command, const char *message)
{
    g_autofree char *expected = g_strconcat("marbles: ", message, "\n", NULL);
    shell(2, command);
    assert_string_equal(shell_err, expected);
    assert_string_equal(shell_out, "");
}

// From the last command's output, which must be JSON and nothing else.
static inline double printed_number(const char *key)
{
    cJSON *json = cJSON_ParseWithOpts(shell_out, NULL, true);
    double number = cJSON_GetNumberValue(cJSON_GetObjectItemCaseSensitive(json, key));
    cJSON_Delete(json);
    if (isnan(number))
        fail_msg("no number %s in: %s", key, shell_out);
    return number;
}
