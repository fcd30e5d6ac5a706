#include <stdio.h>
#include <string.h>

#include "cli/command.h"
#include "cli/complete.h"
#include "cli/interrupt.h"
#include "cli/manual.h"

static const cli_command *const commands[] = {
    &cli_sort, &cli_new,     &cli_plan,   &cli_bake, &cli_soundtrack, &cli_render,
    &cli_join, &cli_preview, &cli_export, &cli_race, &cli_draw,       &cli_books,
    &cli_soak, &cli_art,     &cli_bench,  NULL,
};

// `path` is what has been typed so far, such as "marbles draw".
static void print_usage(FILE *stream, const char *path, const cli_command *group)
{
    (void)fprintf(stream, "Usage:\n  %s COMMAND [OPTION...]\n\n%s\n\nCommands:\n", path,
                  group->summary);
    for (const cli_command *const *command = group->subcommands; command && *command; command++)
        (void)fprintf(stream, "  %-12s%.*s\n", cli_last_word(*command),
                      (int)strcspn((*command)->summary, "\n"), (*command)->summary);
    (void)fprintf(stream, "\nEach command has --help.\n\nExample:\n  %s\n", group->example);
}

// `arguments` starts with the last word of the name of `group`, which may be a single command.
static int choose(const cli_command *group, char **arguments)
{
    g_autofree char *path = g_strjoin(" ", "marbles", group->name, NULL);
    const char *word = arguments[1];
    const cli_command *chosen = cli_subcommand(group, word);
    if (chosen)
        return choose(chosen, arguments + 1);
    if (group->run) {
        cli_clean_up_on_interrupt();
        return cli_execute(group, arguments);
    }
    if (!word) {
        print_usage(stderr, path, group);
        return MB_BAD_INPUT;
    }
    if (g_strv_contains((const char *[]){"--help", "-h", "help", NULL}, word)) {
        print_usage(stdout, path, group);
        return MB_OK;
    }
    (void)fprintf(stderr, "marbles: there is no command '%s'; see %s --help\n", word, path);
    return MB_BAD_INPUT;
}

int main(int count, char **arguments)
{
    cli_command program = {
        .summary = "Films of a machine that really sorts shuffled marbles into a picture,\n"
                   "and marble races that anyone can replay.",
        .example = cli_sort.example,
        .subcommands = commands,
    };
    const char *first = count > 1 ? arguments[1] : "";
    if (strcmp(first, "--version") == 0)
        puts("marbles " MARBLES_VERSION);
    else if (strcmp(first, "--manual") == 0)
        cli_print_manual(&program);
    else if (strcmp(first, "--complete") == 0)
        cli_print_completions(&program, arguments + 2);
    else
        return choose(&program, arguments);
    return fflush(stdout) == 0 ? MB_OK : MB_FAILED;
}
