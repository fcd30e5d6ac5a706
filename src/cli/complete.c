#include "cli/complete.h"

#include <stdio.h>
#include <string.h>

static void offer(const char *typed, const char *word, const char *help)
{
    if (g_str_has_prefix(word, typed))
        printf("%s\t%.*s\n", word, (int)strcspn(help, "\n"), help);
}

// The help shows choices as draft|final, and kinds of value in capitals, as FILE|HEX.
static void offer_values(const char *typed, const char *before, const GOptionEntry *option)
{
    g_auto(GStrv) choices = g_strsplit(option->arg_description, "|", 0);
    for (char **choice = choices; *choice; choice++) {
        g_autofree char *word = g_strconcat(before, *choice, NULL);
        if (!g_ascii_isupper(**choice))
            offer(typed, word, "");
    }
}

static void offer_options(const cli_command *command, const char *previous, const char *typed)
{
    g_autoptr(GPtrArray) options = cli_options_of(command);
    for (guint i = 0; i < options->len; i++) {
        const GOptionEntry *option = options->pdata[i];
        g_autofree char *name = g_strconcat("--", option->long_name, NULL);
        g_autofree char *joined = g_strconcat(name, "=", NULL);
        if (option->arg_description && g_str_equal(previous, name))
            offer_values(typed, "", option);
        else if (option->arg_description && g_str_has_prefix(typed, joined))
            offer_values(typed, joined, option);
        else if (*typed == '-')
            offer(typed, name, option->description);
    }
}

void cli_print_completions(const cli_command *program, char **words)
{
    const cli_command *command = program, *next;
    while (words[0] && words[1] && (next = cli_subcommand(command, words[0]))) {
        command = next;
        words++;
    }
    guint count = g_strv_length(words);
    const char *typed = count > 0 ? words[count - 1] : "";
    for (const cli_command *const *each = command->subcommands; count < 2 && each && *each; each++)
        offer(typed, cli_last_word(*each), (*each)->summary);
    offer_options(command, count > 1 ? words[count - 2] : "", typed);
}
