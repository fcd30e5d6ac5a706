// A baked episode, ready to be filmed, heard or exported.
#pragma once

#include "episode/episode.h"
#include "pipeline/titles.h"
#include "recording/recording.h"
#include "render/render.h"

typedef struct {
    mb_episode episode;
    char *out;     // the folder of its bake
    char *report;  // the text of its report.json
    char *bake_id; // tells this bake from any other
    mb_recording *recording;
    mb_camera camera;       // which has the film's clock
    mb_render_options look; // with the frame's size and that camera
    mb_titles titles;
    int lock; // keeps a bake out of the episode's folder; -1 for none
} mb_production;

// Refuses a bake of other inputs. `options` overrule episode.ini, as does a size in `look`; either
// may be NULL.
mb_production *mb_production_open(const char *folder, const mb_settings *options,
                                  const mb_render_options *look, mb_error *error);
// The same for a bake of these settings that is in no episode's folder.
mb_production *mb_production_open_bake(const mb_settings *settings, const char *out,
                                       const mb_render_options *look, mb_error *error);
void mb_production_close(mb_production *production);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(mb_production, mb_production_close)

// Checks the titles and the music, which need not wait for a bake.
bool mb_production_check(const mb_episode *episode, mb_error *error);

static inline int mb_production_frames(const mb_production *production)
{
    return mb_clock_frames(production->camera.clock, mb_recording_duration(production->recording));
}

static inline double mb_frame_time(const mb_production *production, int frame)
{
    return (double)frame / production->camera.clock.fps;
}
