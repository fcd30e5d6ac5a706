// The benchmarks that need a baked film.
#pragma once

#include "episode/episode.h"
#include "pipeline/run.h"
#include "render/render.h"

typedef struct {
    double wall;     // s, recording included
    double duration; // simulated s
    float max_overlap;
} mb_bake_speed;

typedef struct {
    double samples_per_s;      // reference quality, mid-film
    double reference_s;        // for that frame
    double draft_frames_per_s; // over the whole film
    double final_frames_per_s; // the same, on a GPU only
} mb_trace_speed;

// Bakes in a temporary folder, then, unless `trace` is NULL, draws frames of that size on that
// device.
bool mb_bench_film(const mb_settings *settings, mb_render_options look, mb_run run,
                   mb_bake_speed *bake, mb_trace_speed *trace, mb_error *error);
