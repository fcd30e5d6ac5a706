#include "cli/manual.h"

#include <stdio.h>

static const char opening[] =
    ".TH MARBLES 1 \"\" \"marbles " MARBLES_VERSION "\" \"User Commands\"\n"
    ".nh\n.ad l\n"
    ".SH NAME\nmarbles \\- make marble films and run marble races\n"
    ".SH SYNOPSIS\n.B marbles\n.I COMMAND\n.RI [ OPTION ...]\n"
    ".br\n.B marbles \\-\\-version\n"
    ".SH DESCRIPTION\n";

static const char closing[] =
    ".SH EXIT STATUS\n0 for done, 1 for failed, and 2 for bad usage or input.\n"
    ".SH SEE ALSO\nThe manual, which starts at\n.I share/doc/marbles/README.md\n"
    "under the prefix of this page.\n";

// Prints the text between two pieces of roff, so that none of it is taken for roff.
static void print_between(const char *before, const char *text, const char *after)
{
    static const char *const escapes[][2] = {{"\\", "\\e"},  {"-", "\\-"},    {"'", "\\(aq"},
                                             {"`", "\\(ga"}, {"\"", "\\(dq"}, {"\n", "\n\\&"}};
    g_autoptr(GString) safe = g_string_new(text);
    for (size_t i = 0; i < G_N_ELEMENTS(escapes); i++)
        g_string_replace(safe, escapes[i][0], escapes[i][1], 0);
    printf("%s\\&%s%s", before, safe->str, after);
}

static void print_option(const GOptionEntry *option)
{
    printf(".TP\n");
    if (option->short_name)
        printf("\\fB\\-%c\\fR, ", option->short_name);
    print_between("\\fB\\-\\-", option->long_name, "\\fR");
    if (option->arg_description)
        print_between(" \\fI", option->arg_description, "\\fR");
    print_between("\n", option->description, "\n");
}

static void print_commands(const cli_command *group)
{
    for (const cli_command *const *each = group->subcommands; each && *each; each++) {
        const cli_command *command = *each;
        const char *argument = command->run ? command->argument : "COMMAND";
        g_autofree char *heading = g_strjoin(" ", "marbles", command->name, argument, NULL);
        print_between(".SS ", heading, "\n");
        print_between("", command->summary, "\n");
        print_between(".IP\n.EX\n", command->example, "\n.EE\n");
        g_autoptr(GPtrArray) options = cli_options_of(command);
        for (guint i = 0; i < options->len; i++)
            print_option(options->pdata[i]);
        print_commands(command);
    }
}

void cli_print_manual(const cli_command *program)
{
    print_between(opening, program->summary, "\n.SH COMMANDS\n");
    print_commands(program);
    printf("%s", closing);
}
