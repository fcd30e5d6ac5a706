#include <string.h>

#include "derby/names/table.h"

typedef struct {
    int split_lines;  // with the separator outside quotes
    bool well_quoted; // each cell that opens with a quote also closes with one
} trial;

// Returns the closing quote, or the end of the text.
static const char *skip_quoted(const char *at)
{
    for (at++; *at && (*at != '"' || at[1] == '"'); at++)
        at += *at == '"';
    return at;
}

static trial try_separator(const char *text, char separator)
{
    trial found = {.well_quoted = true};
    bool cell_start = true, filled = false, split = false, counted = false;
    for (const char *at = text; *at; at++) {
        if (*at == '"' && cell_start && found.well_quoted) {
            const char *end = skip_quoted(at);
            found.well_quoted = *end && (end[1] == separator || end[1] == '\n' || !end[1]);
            at = *end ? end : at;
        }
        cell_start = *at == separator || *at == '\n';
        if (*at == '\n') {
            filled = split = counted = false;
            continue;
        }
        split |= *at == separator && (filled || separator != '\t');
        filled |= !cell_start && *at != ' ';
        // A tab at either end of a line is only stray space.
        bool counts = split && (separator != '\t' || (!cell_start && *at != ' '));
        found.split_lines += counts && !counted;
        counted |= counts;
    }
    return found;
}

mb_dialect mb_names_dialect(const char *text)
{
    // Names hold commas far more often than the others, so the comma loses a tie.
    mb_dialect best = {0};
    int best_score = -1;
    for (const char *separator = "\t;,"; *separator; separator++) {
        trial found = try_separator(text, *separator);
        int score = 2 * found.split_lines + found.well_quoted;
        if (score > best_score) {
            best_score = score;
            best = (mb_dialect){*separator, found.well_quoted};
        }
    }
    return best;
}
