// Reads episode.ini. inih finds the keys; values come from the whole line, because inih cuts lines
// at 200 bytes and at a semicolon, and a file name may hold either.
#include <errno.h>
#include <glib.h>
#include <ini.h>
#include <string.h>
#include <sys/stat.h>

#include "base/procedural.h"
#include "episode/episode.h"

enum {
    MAX_FILE_BYTES = 1 << 20
};

typedef struct {
    const char *folder;
    char **lines;
    int line;        // the one that inih is working on, from 1
    int failed_line; // where `error` was set, or 0
    mb_settings settings;
    mb_error *error;
} parser;

static char *next_line(char *buffer, int size, void *context)
{
    parser *self = context;
    if (self->failed_line || !self->lines[self->line])
        return NULL;
    // To inih, an indented line would continue the value above it.
    g_strlcpy(buffer, g_strstrip(self->lines[self->line++]), size);
    return buffer;
}

static char *from_folder(const parser *self, const char *name)
{
    return !*name || g_path_is_absolute(name) || mb_is_procedural(name)
               ? g_strdup(name)
               : g_build_filename(self->folder, name, NULL);
}

// Drops quotes around a value, and a comment after it.
static char *bare_value(const char *text)
{
    // On raw bytes, \s and $ would match inside UTF-8 letters.
    static const char pattern[] = "^(?|\"(.*?)\"|'(.*?)'|“(.*?)”|‘(.*?)’)[ \t]*(?:[;#].*)?\\z"
                                  "|^(.*?)(?:(?:^|[ \t]+)[;#].*)?\\z";
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, text, 0, &match)
               ? g_match_info_fetch(match, g_match_info_get_match_count(match) - 1)
               : g_strdup(text);
}

// "take #2.png" is a name, not a name and a comment, if there is such a file.
static char *picture_path(const parser *self, const char *text)
{
    g_autofree char *whole = from_folder(self, text);
    if (g_file_test(whole, G_FILE_TEST_IS_REGULAR))
        return g_steal_pointer(&whole);
    g_autofree char *name = bare_value(text);
    return from_folder(self, name);
}

static bool store(parser *self, const char *name)
{
    mb_settings *settings = &self->settings;
    int key = 0;
    while (key < MB_KEY_COUNT && g_ascii_strcasecmp(name, mb_key_names[key]) != 0)
        key++;
    if (key == MB_KEY_COUNT) {
        g_autoptr(GString) known = g_string_new(mb_key_names[0]);
        for (int i = 1; i < MB_KEY_COUNT; i++)
            g_string_append_printf(known, ", %s", mb_key_names[i]);
        return mb_fail(self->error, MB_BAD_INPUT, "%s:%d: unknown key '%s'; use one of %s",
                       settings->file, self->line, name, known->str);
    }
    if (settings->values[key])
        return mb_fail(self->error, MB_BAD_INPUT,
                       "%s:%d: %s is already set on line %d; remove one of the two", settings->file,
                       self->line, mb_key_names[key], settings->lines[key]);
    char *line = self->lines[self->line - 1];
    const char *text = g_strchug(line + strcspn(line, "=:") + 1);
    settings->values[key] = key == MB_KEY_PICTURE ? picture_path(self, text) : bare_value(text);
    settings->lines[key] = self->line;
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

static bool read_lines(parser *self)
{
    const char *path = self->settings.file;
    struct stat status;
    if (stat(path, &status) != 0)
        return mb_fail(
            self->error, MB_BAD_INPUT,
            "cannot open %s: %s; name an episode's folder, or make one with `marbles new`", path,
            g_strerror(errno));
    if (!S_ISREG(status.st_mode) || status.st_size > MAX_FILE_BYTES)
        return mb_fail(self->error, MB_BAD_INPUT, "%s must be a text file of at most 1 MB", path);
    g_autofree char *text = NULL;
    g_autoptr(GError) failure = NULL;
    gsize size;
    if (!g_file_get_contents(path, &text, &size, &failure))
        return mb_fail(self->error, MB_BAD_INPUT, "%s", failure->message);
    if (strlen(text) != size)
        return mb_fail(self->error, MB_BAD_INPUT,
                       "%s:1: this is UTF-16 or not text; save the file as UTF-8", path);
    g_autoptr(GString) plain = g_string_new(text);
    g_string_replace(plain, "\u00A0", " ", 0); // no-break spaces, as copied from a web page
    g_string_replace(plain, "\r\n", "\n", 0);
    self->lines = g_strsplit_set(plain->str, "\r\n", -1);
    return true;
}

static bool parse(parser *self)
{
    int first_bad_line = ini_parse_stream(next_line, self, on_key, self);
    if (first_bad_line == self->failed_line)
        return first_bad_line == 0;
    return mb_fail(self->error, MB_BAD_INPUT,
                   "%s:%d: this is not a setting; write 'key = value', or start a comment with #",
                   self->settings.file, first_bad_line);
}

bool mb_episode_read(const char *folder, const mb_machine *machines, mb_episode *episode,
                     mb_error *error)
{
    *episode = (mb_episode){0};
    parser self = {.folder = folder, .error = error};
    self.settings.file = g_build_filename(folder, MB_EPISODE_FILE, NULL);
    bool read = read_lines(&self) && parse(&self) &&
                mb_episode_check(&self.settings, machines, episode, error);
    g_strfreev(self.lines);
    mb_settings_destroy(&self.settings);
    return read;
}
