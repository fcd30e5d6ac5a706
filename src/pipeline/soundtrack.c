#include "pipeline/soundtrack.h"

#include "pipeline/files.h"
#include "pipeline/parts.h"
#include "pipeline/staging.h"
#include "sound/motors.h"
#include "sound/sound.h"

// The lens is long, and from the eye the whole machine is about equally far. So the listener stands
// on the line of sight, at this share of the frame's size from what it shows.
static const float listening_distance = 0.5f;

static mb_listener listen_with(const void *context, double film_time)
{
    const mb_camera *camera = context;
    mb_shot shot = mb_camera_shot(camera, film_time);
    Frame frame = {.width = 1, .height = 1};
    mb_aim_frame(&frame, shot);
    float distance = listening_distance * shot.height * sqrtf(camera->aspect);
    return (mb_listener){shot.target - frame.forward.xyz * distance, mb_normalize(frame.right.xyz)};
}

bool mb_soundtrack_write(const mb_production *production, const char *path, mb_run run,
                         mb_error *error)
{
    const mb_recording *recording = production->recording;
    const mb_camera *camera = &production->camera;
    mb_knocks knocks = {0};
    bool found = mb_find_knocks(recording, &knocks, error);
    mb_mark mark = mb_soundtrack_mark(production);
    mb_sound_options options = {
        .knocks = knocks.items,
        .knock_count = (size_t)knocks.count,
        .length = mb_clock_length(camera->clock, mb_recording_duration(recording)),
        .start = mb_clock_film_time(camera->clock, 0),
        .listen = listen_with,
        .context = camera,
        .comment = mark.text,
        .workers = run.workers,
        .progress = run.progress,
    };
    options.hits = mb_recording_hits(recording, &options.hit_count);
    options.rubs = mb_recording_rubs(recording, &options.rub_count);
    bool written = found && mb_sound_write(&options, path, error);
    g_free(knocks.items);
    return written;
}

char *mb_soundtrack_path(const char *folder)
{
    return g_build_filename(folder, MB_OUT_FOLDER, MB_SOUNDTRACK_FILE, NULL);
}

bool mb_soundtrack(const char *folder, mb_run run, bool *up_to_date, mb_error *error)
{
    g_autofree char *path = mb_soundtrack_path(folder);
    g_autoptr(mb_production) production = mb_production_open(folder, NULL, NULL, error);
    if (!production)
        return false;
    *up_to_date =
        mb_may_keep(run, path) && mb_file_tail_has(path, mb_soundtrack_mark(production).text);
    if (*up_to_date)
        return true;
    g_autoptr(mb_staging) staging = mb_staging_for_file(path, error);
    return staging && mb_soundtrack_write(production, staging->path, run, error) &&
           mb_staging_commit_file(staging, error);
}
