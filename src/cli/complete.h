// What the shells' completion scripts ask the program, so that they hold no list of their own.
#pragma once

#include "cli/command.h"

// `words` are those typed after `marbles`; the last is the one to complete, and may be empty.
// Prints a line for each way to end it, with any help after a tab. No lines means a file's name.
void cli_print_completions(const cli_command *program, char **words);
