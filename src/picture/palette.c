#include "picture/palette.h"

#include <stdlib.h>
#include <string.h>

#include "text/text_file.h"

// Greys, skin and wood, then the hues, each dark and light.
static const mb_color marble_colors[] = {
    {20, 19, 23},  {72, 68, 72},   {135, 130, 128}, {194, 188, 184}, {248, 246, 240},
    {78, 42, 26},  {142, 88, 54},  {204, 146, 106}, {240, 202, 172}, {140, 24, 30},
    {216, 52, 40}, {240, 132, 44}, {250, 208, 64},  {236, 128, 160}, {112, 60, 152},
    {28, 44, 104}, {44, 108, 200}, {140, 196, 236}, {32, 96, 56},    {116, 176, 72},
};

bool mb_parse_color(const char *text, mb_color *color)
{
    bool css = text[0] == '#';
    const char *digits = text + (css ? 1 : g_ascii_strncasecmp(text, "0x", 2) == 0 ? 2 : 0);
    size_t length = strlen(digits);
    if (strspn(digits, "0123456789abcdefABCDEF") != length ||
        (length != 6 && length != 8 && !(css && length == 3)))
        return false;
    unsigned long bits = strtoul(digits, NULL, 16) >> (css && length == 8 ? 8 : 0);
    *color = length == 3 ? (mb_color){(bits >> 8) * 17, (bits >> 4 & 15) * 17, (bits & 15) * 17}
                         : (mb_color){bits >> 16 & 255, bits >> 8 & 255, bits & 255};
    return true;
}

static bool matches(const char *pattern, const char *text)
{
    return g_regex_match_simple(pattern, text, G_REGEX_RAW | G_REGEX_CASELESS, 0);
}

// Each reader adds a line's colours, and is false if the line is wrong.
static bool read_gimp_line(const char *line, GArray *colors)
{
    if (matches("^(#|GIMP Palette|(Name|Columns|Channels):)", line))
        return true;
    long numbers[3];
    for (int i = 0; i < 3; i++) {
        char *end;
        numbers[i] = strtol(line, &end, 10);
        if (end == line || numbers[i] < 0 || numbers[i] > UINT8_MAX ||
            (*end && !g_ascii_isspace(*end)))
            return false;
        line = end;
    }
    mb_color color = {numbers[0], numbers[1], numbers[2]};
    g_array_append_val(colors, color);
    return true;
}

static bool read_hex_line(const char *line, GArray *colors)
{
    if (matches("^(//|#([ \t#]|\\z)|;(?![;\"]*#?[0-9a-f]{6}))", line))
        return true;
    // Where colours are marked, a bare word is a label even if it is "decade".
    bool marked = matches("#[0-9a-f]{3}|\\b0x", line);
    // A candidate may have one slip, so that it is refused rather than passed over.
    const char *candidate =
        marked ? "^(#|0x)([0-9a-f]+\\z|.*[0-9])" : "^(?=.{5,9}\\z)[0-9a-f]*[a-z]?[0-9a-f]*\\z";
    guint before = colors->len;
    g_auto(GStrv) words = g_strsplit_set(line, " \t,;:|\"'[]()", -1);
    for (char **word = words; *word; word++) {
        mb_color color;
        if (!**word || !matches(candidate, *word))
            continue;
        if (mb_parse_color(*word, &color))
            g_array_append_val(colors, color);
        else if (marked || matches("[0-9]", *word))
            return false;
    }
    // What comes before the first colour is a title.
    return colors->len > before || before == 0 || !matches("[0-9a-z]", line);
}

static bool read_lines(const char *path, char **lines, GArray *colors, mb_error *error)
{
    bool gimp = false;
    for (int i = 0; lines[i]; i++) {
        const char *line = g_strstrip(lines[i]);
        gimp |= g_ascii_strncasecmp(line, "GIMP Palette", strlen("GIMP Palette")) == 0;
        if (*line && !(gimp ? read_gimp_line : read_hex_line)(line, colors))
            return mb_fail(error, MB_BAD_INPUT, "%s:%d: '%.60s' is not a colour; write %s", path,
                           i + 1, line,
                           gimp ? "three numbers from 0 to 255" : "six hex digits, as in #ff8800");
        if (colors->len > MB_PALETTE_MAX_ENTRIES)
            return mb_fail(error, MB_BAD_INPUT,
                           "%s has more than %d colours; use a shorter palette", path,
                           MB_PALETTE_MAX_ENTRIES);
    }
    return colors->len > 0 ||
           mb_fail(error, MB_BAD_INPUT,
                   "%s has no colours; use a GIMP .gpl palette or a list such as #ff8800", path);
}

GArray *mb_palette_read(const char *path, mb_error *error)
{
    g_autoptr(GArray) colors = g_array_new(FALSE, FALSE, sizeof(mb_color));
    if (mb_is_marble_palette(path)) {
        g_array_append_vals(colors, marble_colors, G_N_ELEMENTS(marble_colors));
        return g_steal_pointer(&colors);
    }
    g_auto(GStrv) lines =
        mb_read_lines(path, "name a palette file, or use " MB_MARBLE_PALETTE, error);
    return lines && read_lines(path, lines, colors, error) ? g_steal_pointer(&colors) : NULL;
}
