#pragma once

// From now on SIGINT, SIGTERM and SIGHUP remove unfinished files before they end the program.
void cli_clean_up_on_interrupt(void);
