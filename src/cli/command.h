// A command: its help, its options and what it does.
#pragma once

#include <cJSON.h>
#include <glib.h>

#include "base/error.h"
#include "pipeline/run.h"

enum {
    CLI_MAX_OPTION_LISTS = 6,
    CLI_MAX_WORKERS = 1024,
};

typedef struct {
    const char *argument; // NULL if an optional one was left out
    char **more;          // the operands after it, ending with NULL, if the command takes more
    mb_run run;
    // What is printed on standard output: the first with --json, else the second.
    cJSON *json;
    GString *text;
    bool wants_json;
    GString *notes; // printed on standard error, before any error
} cli_call;

typedef struct cli_command cli_command;
struct cli_command {
    const char *name;     // as typed after `marbles`, such as "draw run"
    const char *argument; // as the help shows it; optional if in brackets; NULL for none
    bool takes_more;      // operands may follow the argument
    const char *summary, *example;
    const GOptionEntry *options[CLI_MAX_OPTION_LISTS];
    bool (*run)(cli_call *call, mb_error *error);
    // Ends with NULL. A command that has these may do without `run`.
    const cli_command *const *subcommands;
};

extern const cli_command cli_sort, cli_new, cli_plan, cli_bake, cli_soundtrack, cli_render,
    cli_join, cli_preview, cli_export, cli_art, cli_bench;
extern const cli_command cli_race, cli_draw, cli_books, cli_soak;

// An option that keeps its value as typed, in whatever encoding.
#define CLI_OPTION(name, letter, variable, value, help)               \
    {                                                                 \
        name, letter, 0, G_OPTION_ARG_FILENAME, variable, help, value \
    }

const char *cli_last_word(const cli_command *command);
// NULL if the word is NULL or names none.
const cli_command *cli_subcommand(const cli_command *group, const char *word);
// The GOptionEntry of each option that it takes, the shared ones too. Unref it.
GPtrArray *cli_options_of(const cli_command *command);

// `arguments` starts with the last word of the command's name. Returns the exit status.
int cli_execute(const cli_command *command, char **arguments);
