#include <stdio.h>
#include <string.h>

#include "cli/command.h"
#include "cli/interrupt.h"

static const cli_command *const commands[] = {
    &cli_sort, &cli_new, &cli_bake, &cli_soundtrack, &cli_render, &cli_export, &cli_bench, NULL,
};

static void print_usage(FILE *stream)
{
    (void)fputs("Usage:\n  marbles COMMAND [OPTION...]\n\n"
                "Films of a machine that really sorts shuffled marbles into a picture.\n\n"
                "Commands:\n",
                stream);
    for (int i = 0; commands[i]; i++)
        (void)fprintf(stream, "  %-12s%.*s\n", commands[i]->name,
                      (int)strcspn(commands[i]->summary, "\n"), commands[i]->summary);
    (void)fprintf(stream, "\nEach command has --help.\n\nExample:\n  %s\n", cli_sort.example);
}

int main(int count, char **arguments)
{
    if (count < 2) {
        print_usage(stderr);
        return MB_BAD_INPUT;
    }
    const char *name = arguments[1];
    if (g_strv_contains((const char *[]){"--help", "-h", "help", NULL}, name)) {
        print_usage(stdout);
        return MB_OK;
    }
    if (strcmp(name, "--version") == 0) {
        puts("marbles " MARBLES_VERSION);
        return MB_OK;
    }
    for (int i = 0; commands[i]; i++) {
        if (strcmp(name, commands[i]->name) == 0) {
            cli_clean_up_on_interrupt();
            return cli_execute(commands[i], arguments + 1);
        }
    }
    (void)fprintf(stderr, "marbles: there is no command '%s'; see marbles --help\n", name);
    return MB_BAD_INPUT;
}
