#include "cli/progress.h"

#include <glib.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define CLEAR_LINE "\r\033[K"

// In seconds. A stage that ends within the first shows nothing.
static const double first_line = 1, terminal_pace = 0.25, log_pace = 10;

void cli_meter_report(void *meter, const char *stage, double done)
{
    cli_meter *self = meter;
    double now = (double)g_get_monotonic_time() / G_USEC_PER_SEC;
    if (strncmp(stage, self->stage, sizeof self->stage - 1) != 0) {
        cli_meter_clear(self);
        g_strlcpy(self->stage, stage, sizeof self->stage);
        self->started = now;
        self->due = now + first_line;
    }
    if (now < self->due)
        return;
    self->on_screen = isatty(STDERR_FILENO);
    self->due = now + (self->on_screen ? terminal_pace : log_pace);
    char left[32] = "";
    if (done > 0) {
        long seconds = lround((now - self->started) * fmax(1 - done, 0) / done);
        g_snprintf(left, sizeof left, ", %ld:%02ld left", seconds / 60, seconds % 60);
    }
    (void)fprintf(stderr, self->on_screen ? CLEAR_LINE "%s: %d%%%s" : "%s: %d%%%s\n", stage,
                  (int)(100 * done), left);
}

void cli_meter_clear(cli_meter *meter)
{
    if (meter->on_screen)
        (void)fputs(CLEAR_LINE, stderr);
    meter->on_screen = false;
}
