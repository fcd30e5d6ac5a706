#include "export/csv.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    SAMPLE_RATE = 30 // a second, whatever the film's frame rate
};

// A time typed to the microsecond, as the table prints it, still names its sample.
static const double time_slack = 1e-6;

// Writes the number and a comma, and returns the end. printf is several times slower, and its
// decimal mark follows the locale.
static char *put_field(char *text, double value, int decimals)
{
    for (int i = 0; i < decimals; i++)
        value *= 10;
    long long scaled = llrint(value);
    if (scaled < 0)
        *text++ = '-';
    char digits[24];
    int count = 0;
    for (long long rest = llabs(scaled); rest > 0 || count <= decimals; rest /= 10)
        digits[count++] = (char)('0' + rest % 10);
    while (count > 0) {
        if (count-- == decimals)
            *text++ = '.';
        *text++ = digits[count];
    }
    *text++ = ',';
    return text;
}

static bool write_rows(const mb_recording *recording, long long first, long long last, FILE *file)
{
    const mb_cast *cast = mb_recording_cast(recording);
    char colors[MB_MAX_COLORS][sizeof "#rrggbb\n"];
    for (int i = 0; i < cast->palette.count; i++) {
        mb_color color = cast->palette.colors[i];
        (void)snprintf(colors[i], sizeof colors[i], "#%02x%02x%02x\n", color.r, color.g, color.b);
    }
    bool written = fputs(MB_CSV_HEADER, file) >= 0;
    for (long long sample = first; sample <= last && written; sample++) {
        double time = (double)sample / SAMPLE_RATE;
        char row[160];
        char *after_time = put_field(row, time, 6);
        for (int marble = 0; marble < cast->marble_count && written; marble++) {
            mb_vec3 position = mb_recording_position(recording, marble, time);
            char *end = put_field(after_time, marble, 0);
            for (int axis = 0; axis < 3; axis++)
                end = put_field(end, position[axis], 4);
            end = stpcpy(end, colors[cast->marble_colors[marble]]);
            written = fwrite(row, (size_t)(end - row), 1, file) == 1;
        }
    }
    return written;
}

bool mb_export_csv(const mb_recording *recording, double from, double to, const char *path,
                   mb_error *error)
{
    double duration = mb_recording_duration(recording);
    double first = ceil(((from < 0 ? 0 : from) - time_slack) * SAMPLE_RATE);
    double last = floor(((to > duration ? duration : to) + time_slack) * SAMPLE_RATE);
    if (!(first <= last))
        return mb_fail(error, MB_BAD_INPUT,
                       "there is nothing to export from %g s to %g s: the recording lasts %g s, "
                       "with a sample every 1/%d s",
                       from, to, duration, SAMPLE_RATE);
    FILE *file = fopen(path, "we");
    bool written = file && write_rows(recording, (long long)first, (long long)last, file);
    if (file && fclose(file) != 0)
        written = false;
    return written || mb_fail(error, MB_FAILED, "cannot write %s: %s", path, strerror(errno));
}
