// From a picture to a film: what `marbles new`, `marbles bake` and `marbles render` do.
//
// An episode is a folder, which these calls and the commands can take turns on. In an option, zero
// means the default. Each call returns when its work is done, and `job`, its result and `error` may
// be NULL.
#pragma once

#include <stdint.h>

#include "marbles.h"

#ifdef __cplusplus
extern "C" {
#endif

// A line of episode.ini, such as {"lanes", "30"}. A list of them ends with a NULL key.
typedef struct {
    const char *key, *value;
} marbles_setting;

typedef struct {
    int workers; // threads; 0 for every core
    // Called on the caller's thread. `done` runs from 0 to 1 within each stage.
    void (*progress)(void *context, const char *stage, double done);
    void *context;
    // Asked on the caller's thread, before each step of a bake and each frame of a video or folder.
    // If it is true the call fails, and keeps what a stopped render keeps.
    bool (*cancelled)(void *context);
} marbles_job;

typedef struct {
    int lanes, rows, colors;
    double film_length;      // expected, in seconds
    double long_film_length; // about one bake in twenty gives a longer film
} marbles_plan;

// Writes episode.ini and a copy of each file that the settings name. They must name a "picture".
// An episode that is already there is refused.
bool marbles_episode_create(const char *folder, const marbles_setting *settings, marbles_plan *plan,
                            marbles_error *error);

typedef struct {
    bool painted; // the marbles took the colours of where they landed, and were not sorted
    int marbles;
    int placed;        // in their right places or, if painted, in the bin
    double duration;   // simulated seconds
    float max_overlap; // share of a diameter, over the whole run
    uint64_t state_hash;
} marbles_report;

// Simulates the episode, unless its bake is up to date. A run that does not end with the picture
// fails, and still fills the report.
bool marbles_episode_bake(const char *folder, const marbles_job *job, marbles_report *report,
                          marbles_error *error);

typedef enum {
    MARBLES_VIDEO,  // an .mp4 with sound, made by the ffmpeg on the PATH
    MARBLES_FRAMES, // a folder of numbered PNGs
    MARBLES_STILL,  // a .png of the time `from`
    MARBLES_COVER,  // a .png of the result, with the title
} marbles_form;

typedef enum {
    MARBLES_FINAL,
    MARBLES_DRAFT,
    MARBLES_REFERENCE,
} marbles_quality;

typedef struct {
    const char *path;
    marbles_form form;
    marbles_quality quality;
    int width, height; // pixels; both 0 for the episode's
    double from, to;   // film time, up to but not including `to`; 0 for the start and the end
    const marbles_setting *settings; // keys that need no new bake, to overrule the episode's
    // Otherwise the best GPU traces, if there is one. The first search for it loads the Vulkan
    // drivers and may set an environment variable.
    bool cpu_only;
    bool force; // replaces a file that marbles did not make
} marbles_film_options;

typedef struct {
    int width, height, fps;
    int frames;
    int drawn; // the other frames were up to date
} marbles_film;

// Draws a baked episode. If the process is stopped, the same call carries on from where it was.
bool marbles_episode_render(const char *folder, const marbles_film_options *options,
                            const marbles_job *job, marbles_film *film, marbles_error *error);

#ifdef __cplusplus
}
#endif
