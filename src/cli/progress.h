// Progress and time left, on standard error: one live line on a terminal, a few lines in a log.
#pragma once

#include <stdbool.h>

// Start it zeroed.
typedef struct {
    char stage[32];
    double started, due; // s on the monotonic clock: of this stage, and of the next line
    bool on_screen;      // the live line needs clearing
} cli_meter;

// The `report` of an mb_progress whose context is a meter.
void cli_meter_report(void *meter, const char *stage, double done);
void cli_meter_clear(cli_meter *meter);
