// Reads and writes episode.ini. inih finds the keys; values come from the whole line, because inih
// cuts lines at 200 bytes and at a semicolon, and a file name may hold either.
#include <glib.h>
#include <ini.h>
#include <string.h>

#include "episode/settings.h"
#include "text/text_file.h"

#define QUOTED "\"(.*?)\"|'(.*?)'|“(.*?)”|‘(.*?)’"
// On raw bytes, \s and $ would match inside UTF-8 letters.
#define THEN_COMMENT "[ \t]*(?:[;#].*)?\\z"

typedef struct {
    const char *folder;
    char **lines;
    int line;        // the one that inih is working on, from 1
    int failed_line; // where `error` was set, or 0
    mb_settings *settings;
    mb_error *error;
} parser;

static char *next_line(char *buffer, int size, void *context)
{
    parser *self = context;
    if (self->failed_line || !self->lines[self->line])
        return NULL;
    // To inih, an indented line would continue the value above it. It takes a vertical tab for a
    // space, which GLib does not.
    g_strlcpy(buffer, g_strstrip(g_strdelimit(self->lines[self->line++], "\v", ' ')), size);
    return buffer;
}

static bool is_text(mb_key key)
{
    return key == MB_KEY_TITLE || key == MB_KEY_CAPTION;
}

// Drops quotes around a value, and a comment after it.
static char *bare_value(mb_key key, const char *text)
{
    const char *pattern =
        // Text may have #hashtags, and a colour starts with one.
        is_text(key)               ? "^(?|\"(.*)\"\\z|\"([^\"]*)\"" THEN_COMMENT ")"
        : key == MB_KEY_BACKGROUND ? "^(?|" QUOTED "|(#?[^ \t;#]*))" THEN_COMMENT
                                   : "^(?|" QUOTED ")" THEN_COMMENT
                                     "|^(.*?)(?:(?:^|(?<![ \t])[ \t]++)[;#].*)?\\z";
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, text, 0, &match)
               ? g_match_info_fetch(match, g_match_info_get_match_count(match) - 1)
               : g_strdup(text);
}

static char *from_folder(const parser *self, mb_key key, const char *value)
{
    if (!mb_names_a_file(key, value) || g_path_is_absolute(value))
        return g_strdup(value);
    g_autofree char *path = g_build_filename(self->folder, value, NULL);
    // Windows parts folders with a backslash.
    g_autofree char *slashed = g_strdelimit(g_strdup(path), "\\", '/');
    return !g_file_test(path, G_FILE_TEST_EXISTS) && g_file_test(slashed, G_FILE_TEST_EXISTS)
               ? g_steal_pointer(&slashed)
               : g_steal_pointer(&path);
}

static char *value_of(const parser *self, mb_key key, const char *text)
{
    // "take #2.png" is a name, not a name and a comment, if there is such a file.
    g_autofree char *whole = from_folder(self, key, text);
    if (mb_names_a_file(key, text) && g_file_test(whole, G_FILE_TEST_IS_REGULAR))
        return g_steal_pointer(&whole);
    g_autofree char *bare = bare_value(key, text);
    return from_folder(self, key, bare);
}

static mb_key find_key(const char *name)
{
    g_autofree char *plain = g_strdelimit(g_ascii_strdown(name, -1), "_ ", '-');
    mb_key key = 0;
    while (key < MB_KEY_COUNT && strcmp(plain, mb_keys[key].name) != 0)
        key++;
    return key;
}

static bool store(parser *self, const char *name)
{
    mb_settings *settings = self->settings;
    mb_key key = find_key(name);
    if (key == MB_KEY_COUNT) {
        g_autoptr(GString) known = g_string_new(mb_keys[0].name);
        for (int i = 1; i < MB_KEY_COUNT; i++)
            g_string_append_printf(known, ", %s", mb_keys[i].name);
        return mb_fail(self->error, MB_BAD_INPUT, "%s:%d: unknown key '%s'; use one of %s",
                       settings->file, self->line, name, known->str);
    }
    g_autofree char *earlier = g_steal_pointer(&settings->values[key]);
    if (earlier && key != MB_KEY_CAMERA)
        return mb_fail(self->error, MB_BAD_INPUT,
                       "%s:%d: %s is already set on line %d; remove one of the two", settings->file,
                       self->line, mb_keys[key].name, settings->lines[key]);
    char *line = self->lines[self->line - 1];
    char *sign = strpbrk(line, "=:");
    g_autofree char *value = value_of(self, key, sign ? g_strchug(sign + 1) : "");
    settings->values[key] = earlier ? g_strjoin(", ", earlier, value, NULL) : g_strdup(value);
    settings->lines[key] = earlier ? settings->lines[key] : self->line;
    return true;
}

static int on_key(void *context, const char *section, const char *name, const char *cut_value)
{
    (void)section, (void)cut_value;
    parser *self = context;
    if (!store(self, name))
        self->failed_line = self->line;
    return !self->failed_line;
}

static bool parse(parser *self)
{
    int first_bad_line = ini_parse_stream(next_line, self, on_key, self);
    if (first_bad_line == self->failed_line)
        return first_bad_line == 0;
    return mb_fail(self->error, MB_BAD_INPUT,
                   "%s:%d: this is not a setting; write 'key = value', or start a comment with #",
                   self->settings->file, first_bad_line);
}

bool mb_settings_read(const char *folder, mb_settings *settings, mb_error *error)
{
    *settings = (mb_settings){.file = g_build_filename(folder, MB_EPISODE_FILE, NULL)};
    g_auto(GStrv) lines = mb_read_lines(
        settings->file, "name an episode's folder, or make one with `marbles new`", error);
    return lines &&
           parse(&(parser){.folder = folder, .lines = lines, .settings = settings, .error = error});
}

static void format_value(GString *file, mb_key key, const char *value)
{
    g_autoptr(GString) text = g_string_new(value);
    g_string_replace(text, "\r", "", 0);
    g_string_replace(text, "\n", is_text(key) ? "\\n" : " ", 0);
    g_autofree char *read_back = bare_value(key, text->str);
    const char *quote = strcmp(g_strstrip(read_back), text->str) == 0 ? "" : "\"";
    g_string_append_printf(file, "%s = %s%s%s\n", mb_keys[key].name, quote, text->str, quote);
}

char *mb_settings_format(const mb_settings *settings)
{
    GString *file = g_string_new("# After a change to these, run `marbles bake` again.\n");
    for (mb_key key = 0; key < MB_KEY_COUNT; key++) {
        if (key == MB_FIRST_FILM_KEY)
            g_string_append(file, "\n# These need no new bake. `marbles new --help` tells more.\n");
        if (settings->values[key])
            format_value(file, key, settings->values[key]);
        else
            g_string_append_printf(file, "# %s = %s\n", mb_keys[key].name, mb_keys[key].example);
    }
    return g_string_free(file, FALSE);
}
