// The options and messages that the race commands share.
#pragma once

#include "cli/command.h"
#include "derby/board/folder.h"
#include "derby/draw/draw.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(mb_library, mb_library_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(mb_contest, mb_contest_destroy)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(mb_fair_draw, mb_draw_clear)

// --modules, as typed.
extern char *cli_modules;
extern const GOptionEntry cli_modules_options[];

// --force
extern gboolean cli_force;
extern const GOptionEntry cli_force_options[];
// Before the work: whether the file can be written, and is absent, forced or has `sign` as ours do.
bool cli_check_output(const char *path, const char *sign, mb_error *error);
// False, with the error left as it is, if the text is NULL.
bool cli_write_text(const char *path, const char *text, mb_error *error);

// --names, --marbles, --mode and --winners.
extern const GOptionEntry cli_card_options[];
bool cli_has_card_options(void);
// Fills all of a zeroed card but its seed.
bool cli_read_card(cli_call *call, mb_card *card, mb_error *error);

// Each leaves its result as it is when the text is NULL.
bool cli_read_seed(const char *text, uint64_t *seed, mb_error *error);
bool cli_read_marbles(const char *text, int *count, mb_error *error);

// --base-url, as typed.
extern char *cli_base_url;
extern const GOptionEntry cli_link_options[];
bool cli_tell_contest(cli_call *call, const mb_contest *contest, const mb_library *library,
                      mb_error *error);

// race_output.c: -o, and how it looks. Check the options before the work, and then write.
extern const GOptionEntry cli_race_output_options[];
bool cli_check_race_output(const mb_library *library, mb_error *error);
bool cli_write_race_output(cli_call *call, const mb_contest *contest, const mb_library *library,
                           mb_error *error);

// draw.c
mb_draw_run cli_draw_run(const cli_call *call);

// bench.c: one line of text, and one key of the object.
void cli_tell_figure(cli_call *call, cJSON *object, const char *key, double value);
