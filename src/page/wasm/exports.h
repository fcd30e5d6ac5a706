// What the page's script may call; web/core/calls.ts mirrors it. A call that fails returns false
// or NULL, and page_message says why. The script frees every `char *` that it is given.
// `now` and `time` of a draw are seconds since 1970 UTC.
#pragma once

#include "derby/art/display.h"

// The linter reads these files as native code.
#ifdef __wasm__
#define EXPORT(type, name) __attribute__((export_name(#name))) type page_##name
#define IMPORT(type, name) __attribute__((import_name(#name))) type host_##name
#else
#define EXPORT(type, name) type page_##name
#define IMPORT(type, name) type host_##name
#endif

// One contest, from its entrants to its outcome.
typedef struct page_meet page_meet;

// core.c
EXPORT(void *, allocate)(int size);
EXPORT(void, release)(void *memory);
EXPORT(const char *, message)(void);
// With no module added, the library is the built-in one.
EXPORT(bool, add_module)(const char *file, const char *text);
// `bake` is NULL for the built-in art.
EXPORT(bool, start)(const char *bake);

// names.c, in the order of names/table.h. The dialect is the separator, negative if unquoted.
EXPORT(int, begin_table)(const char *text);
EXPORT(void, add_cell)(const char *cell);
EXPORT(void, end_row)(void);
EXPORT(char *, read_table)(page_meet *meet);

// meet.c
EXPORT(page_meet *, create_meet)(void);
EXPORT(void, destroy_meet)(page_meet *meet);
EXPORT(void, set_winners)(page_meet *meet, int winners);
EXPORT(bool, set_seed)(page_meet *meet, const char *seed);
EXPORT(bool, read_link)(page_meet *meet, const char *link);
// Returns the number of races: the heats, and then the final.
EXPORT(int, begin_contest)(page_meet *meet);
// A job is one race's setup and then its result, as bytes that any instance can run.
EXPORT(void *, job)(void);
EXPORT(int, job_size)(void);
EXPORT(void, prepare_job)(const page_meet *meet, int race);
EXPORT(bool, run_job)(void);
EXPORT(bool, record_job)(page_meet *meet, int race);

// outcome.c, once the final is recorded.
EXPORT(char *, outcome)(const page_meet *meet);
EXPORT(char *, results_csv)(const page_meet *meet);
EXPORT(char *, fragment)(const page_meet *meet);

// draws.c. `source` and `published` may be NULL.
EXPORT(char *, commit)
(page_meet *meet, const char *source, double time, double now, const char *secret);
EXPORT(bool, read_draw)(page_meet *meet, const char *text);
EXPORT(char *, describe_draw)(const page_meet *meet);
EXPORT(bool, check_secret)(page_meet *meet, const char *secret);
EXPORT(bool, reveal)(page_meet *meet, const char *secret, const char *value, double now);
EXPORT(char *, receipt)(const page_meet *meet);
EXPORT(bool, recheck)(page_meet *meet, const char *published, double now);
EXPORT(char *, verify)(const page_meet *meet, bool matched_published);

// bets.c: six marbles and a pick, which is the player's or a book's.
EXPORT(char *, rules)(void);
EXPORT(bool, set_pick)(page_meet *meet, const char *mode, int first, int second);
EXPORT(bool, read_book)
(page_meet *meet, int kernel, const char *board, const char *mode, const char *seed);
// Lists are of marbles, as in "4,0".
EXPORT(bool, check_book)
(const page_meet *meet, const char *pick, const char *order, const char *hash, double payout);
EXPORT(double, points)(int mode, double races, double hits);
EXPORT(int, rank)(double points);

// stage.c: the one race that is being watched. It does not keep the meet.
EXPORT(char *, open_stage)(const page_meet *meet, int skin);
EXPORT(void, set_name_width)(int marble, float ems);
EXPORT(void, set_screen)
(float width, float height, float covered, float least_em, int theme, bool transparent, bool calm);
EXPORT(void, set_minimap)(float x, float y, float width, float height);
// Follows the marble's owner, or with MB_NO_MARBLE the leader.
EXPORT(void, follow)(int marble);
// Both return the race's time. Playing slows down for the finish, and is heard.
EXPORT(double, seek)(double time);
EXPORT(double, play)(double seconds);
EXPORT(const mb_display *, draw)(void);
EXPORT(char *, standings)(int most);

// sprites.c. The script frees the pixels.
EXPORT(const mb_display *, draw_marble)(int color, int skin, float size);
EXPORT(int, sprite_size)(int sprite);
EXPORT(uint8_t *, shade_sprite)(int sprite);

// ear.c: the loudest hits of the last page_play, as page_hit, which a level of 0 ends.
EXPORT(const void *, hits)(void);

IMPORT(void, sha256)(const char *message, char *digest);
IMPORT(void, hmac_sha256)(const char *key, const char *message, char *digest);
