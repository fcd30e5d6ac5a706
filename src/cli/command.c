#include "cli/command.h"

#include <stdio.h>
#include <string.h>

#include "cli/progress.h"
#include "cli/values.h"
#include "pipeline/staging.h"

static gboolean json, help;
static char *workers, **operands;

static const GOptionEntry shared_options[] = {
    CLI_OPTION("workers", 0, &workers, "N", "Threads to use (default: every core)"),
    {"json", 0, 0, G_OPTION_ARG_NONE, &json, "Print the result as JSON", NULL},
    {"help", 'h', 0, G_OPTION_ARG_NONE, &help, "Show this help", NULL},
    {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &operands, NULL, NULL},
    {0},
};

const char *cli_last_word(const cli_command *command)
{
    const char *space = strrchr(command->name, ' ');
    return space ? space + 1 : command->name;
}

const cli_command *cli_subcommand(const cli_command *group, const char *word)
{
    for (const cli_command *const *command = group->subcommands; command && *command; command++)
        if (g_strcmp0(word, cli_last_word(*command)) == 0)
            return *command;
    return NULL;
}

static void add_options(GPtrArray *options, const GOptionEntry *list)
{
    for (; list && list->long_name; list++)
        if (*list->long_name && !(list->flags & G_OPTION_FLAG_HIDDEN))
            g_ptr_array_add(options, (void *)list);
}

GPtrArray *cli_options_of(const cli_command *command)
{
    GPtrArray *options = g_ptr_array_new();
    for (int i = 0; i < CLI_MAX_OPTION_LISTS; i++)
        add_options(options, command->options[i]);
    add_options(options, command->run ? shared_options : NULL);
    return options;
}

static GOptionContext *describe(const cli_command *command)
{
    g_autofree char *name = g_strconcat("marbles ", command->name, NULL);
    g_autofree char *example = g_strdup_printf("Example:\n  %s\n", command->example);
    g_set_prgname(name);
    GOptionContext *context = g_option_context_new(command->argument);
    // GLib would print the help in the locale's encoding, and lose characters in the C locale.
    g_option_context_set_help_enabled(context, FALSE);
    g_option_context_set_summary(context, command->summary);
    g_option_context_set_description(context, example);
    for (int i = 0; i < CLI_MAX_OPTION_LISTS && command->options[i]; i++)
        g_option_context_add_main_entries(context, command->options[i], NULL);
    g_option_context_add_main_entries(context, shared_options, NULL);
    return context;
}

static bool fail_to_parse(const cli_command *command, char **arguments, const GError *failure,
                          mb_error *error)
{
    for (char **word = arguments; *word; word++)
        if (**word == '-' && strstr(failure->message, *word) &&
            g_file_test(*word, G_FILE_TEST_EXISTS))
            return mb_fail(error, MB_BAD_INPUT, "%s; write that file as ./%s", failure->message,
                           *word);
    return mb_fail(error, MB_BAD_INPUT, "%s; see marbles %s --help", failure->message,
                   command->name);
}

static bool take_operand(const cli_command *command, cli_call *call, mb_error *error)
{
    // So that a command that a message suggests does not take it for an option.
    if (operands && operands[0][0] == '-' && operands[0][1]) {
        g_autofree char *typed = operands[0];
        operands[0] = g_strconcat("./", typed, NULL);
    }
    call->argument = operands ? operands[0] : NULL;
    call->more = operands ? operands + 1 : NULL;
    if (!command->argument)
        return !call->argument ||
               mb_fail(error, MB_BAD_INPUT, "%s takes only options, not '%s', as in: %s",
                       command->name, call->argument, command->example);
    if (call->argument && operands[1] && !command->takes_more)
        return mb_fail(error, MB_BAD_INPUT,
                       "%s takes one %s, but '%s' follows it; put quotes around a name with spaces",
                       command->name, command->argument, operands[1]);
    return (call->argument && *call->argument) || command->argument[0] == '[' ||
           mb_fail(error, MB_BAD_INPUT, "%s needs a %s, as in: %s", command->name,
                   command->argument, command->example);
}

static bool parse_and_run(const cli_command *command, char **arguments, cli_call *call,
                          mb_error *error)
{
    g_autoptr(GOptionContext) context = describe(command);
    g_auto(GStrv) copy = g_strdupv(arguments);
    g_autoptr(GError) failure = NULL;
    if (!g_option_context_parse_strv(context, &copy, &failure))
        return fail_to_parse(command, arguments, failure, error);
    if (help) {
        g_autofree char *text = g_option_context_get_help(context, TRUE, NULL);
        g_string_append_printf(call->text, "%s\n", g_strchomp(text));
        json = FALSE;
        return true;
    }
    call->wants_json = json;
    return take_operand(command, call, error) &&
           cli_read_count("--workers", workers, CLI_MAX_WORKERS, &call->run.workers, error) &&
           command->run(call, error);
}

// A command that fails still prints whatever result it has.
static bool print_result(const cli_call *call)
{
    if (!json) {
        (void)fputs(call->text->str, stdout);
    } else if (call->json->child) {
        g_autofree char *text = cJSON_Print(call->json);
        if (!text)
            return false;
        puts(text);
    }
    return fflush(stdout) == 0;
}

int cli_execute(const cli_command *command, char **arguments)
{
    cli_meter meter = {0};
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GString) notes = g_string_new(NULL);
    cli_call call = {
        .run.progress = {.report = cli_meter_report, .context = &meter},
        .json = cJSON_CreateObject(),
        .text = text,
        .notes = notes,
    };
    mb_error error;
    bool done =
        call.json ? parse_and_run(command, arguments, &call, &error) : mb_out_of_memory(&error);
    cli_meter_clear(&meter);
    if (call.json && !print_result(&call) && done)
        done = mb_fail(&error, MB_FAILED, "cannot write to standard output");
    cJSON_Delete(call.json);
    (void)fputs(notes->str, stderr);
    if (done)
        return MB_OK;
    mb_staging_use_final_names(&error);
    (void)fprintf(stderr, "marbles: %s\n", error.message);
    return (int)error.status;
}
