// The man page, made from the same tables as --help.
#pragma once

#include "cli/command.h"

void cli_print_manual(const cli_command *program);
