// Gathers a window of steps, fits keys to it, and writes the keys at the end.
#include <stdlib.h>
#include <string.h>

#include "recording/cast.h"
#include "recording/container.h"
#include "recording/fit.h"
#include "recording/hits.h"
#include "recording/layout.h"

// Shares of a diameter: how far a marble's centre may stray, and how far its spin alone may move a
// point on its surface.
static const float position_tolerance = 0.02f;
static const float spin_tolerance = 0.035f;
// How far a moving part may stray, in metres and in its drive's quanta.
static const float part_tolerance = 0.0005f;
static const float drive_tolerance = 8;
// Keys and their differences must fit in 32 bits.
static const float max_marble_quanta = 2e9f;
static const double max_drive_quanta = 1e9;

struct mb_recorder {
    mb_cast cast; // not its arrays
    bool has_colors;
    int workers;
    mb_chain chain; // its folder is a copy
    mb_track_writer *tracks[MB_TRACK_KINDS];
    float *drive_quanta;
    // The window, one row a step, in quanta.
    mb_float4 *positions, *rotations;
    double *drives;
    int first_step; // of the window
    int step;       // the last that was added
    mb_contact_writer hits, rubs;
};

float mb_part_reach(const mb_part *part)
{
    const mb_motion *motion = &part->motion;
    if (motion->kind != MB_SPIN)
        return fabsf(motion->gear) * mb_length(motion->axis);
    mb_bounds bounds = mb_part_bounds(part, part->pose);
    mb_vec3 furthest = mb_max3(bounds.high - motion->pivot, motion->pivot - bounds.low);
    return fabsf(motion->gear) * mb_length(furthest);
}

static float drive_quantum(const mb_cast *cast, int drive)
{
    float reach = 0;
    for (int i = 0; i < cast->part_count; i++)
        if (cast->parts[i].motion.kind != MB_FIXED && cast->parts[i].motion.drive == drive)
            reach = mb_max(reach, mb_part_reach(&cast->parts[i]));
    return part_tolerance / drive_tolerance / (reach > part_tolerance ? reach : 1);
}

static bool allocate(mb_recorder *recorder, const mb_cast *cast, mb_chain chain)
{
    for (mb_track_kind kind = 0; kind < MB_TRACK_KINDS; kind++) {
        int count = mb_track_count(cast, kind);
        recorder->tracks[kind] = calloc((size_t)count + 1, sizeof(mb_track_writer));
        if (!recorder->tracks[kind])
            return false;
        for (int i = 0; i < count; i++)
            recorder->tracks[kind][i].dimensions = mb_track_dimensions(kind);
    }
    size_t rows = MB_FIT_STEPS + 1;
    recorder->chain = (mb_chain){strdup(chain.folder), chain.checksum};
    recorder->drive_quanta = calloc((size_t)cast->drive_count + 1, sizeof(float));
    recorder->positions = calloc(rows * (size_t)cast->marble_count + 1, sizeof(mb_float4));
    recorder->rotations = calloc(rows * (size_t)cast->marble_count + 1, sizeof(mb_float4));
    recorder->drives = calloc(rows * (size_t)cast->drive_count + 1, sizeof(double));
    return recorder->chain.folder && recorder->drive_quanta && recorder->positions &&
           recorder->rotations && recorder->drives;
}

mb_recorder *mb_recorder_create(const char *folder, const mb_cast *cast, mb_error *error)
{
    mb_chain chain = {.folder = folder};
    if (!mb_cast_save_scene(cast, &chain, error) ||
        !(cast->painted || mb_cast_save_colors(cast, &chain, error)))
        return NULL;
    mb_recorder *recorder = malloc(sizeof *recorder);
    if (recorder)
        *recorder =
            (mb_recorder){.cast = *cast, .has_colors = !cast->painted, .workers = 1, .step = -1};
    if (!recorder || !allocate(recorder, cast, chain)) {
        mb_recorder_destroy(recorder);
        (void)mb_out_of_memory(error);
        return NULL;
    }
    for (int i = 0; i < cast->drive_count; i++)
        recorder->drive_quanta[i] = drive_quantum(cast, i);
    return recorder;
}

void mb_recorder_use_workers(mb_recorder *recorder, int workers)
{
    recorder->workers = workers;
}

static void fit_marbles(mb_track_writer *tracks, mb_float4 *rows, size_t count,
                        mb_fit_window window, int workers)
{
#pragma omp parallel for num_threads(workers) firstprivate(window) schedule(dynamic, 32)
    for (size_t i = 0; i < count; i++) {
        for (int step = 0; step <= window.steps; step++)
            window.samples[step] = rows[(size_t)step * count + i];
        mb_fit(&tracks[i], &window);
        rows[i] = window.samples[window.steps];
    }
}

static void fit_drives(mb_track_writer *tracks, double *rows, size_t count, mb_fit_window *window)
{
    for (size_t i = 0; i < count; i++) {
        window->origin.x = (int)rows[i];
        for (int step = 0; step <= window->steps; step++)
            window->samples[step] =
                (mb_float4){(float)(rows[(size_t)step * count + i] - window->origin.x), 0, 0, 0};
        mb_fit(&tracks[i], window);
        rows[i] = rows[(size_t)window->steps * count + i];
    }
}

// Its last row becomes the first of the next window.
static void fit_window(mb_recorder *recorder)
{
    size_t marbles = (size_t)recorder->cast.marble_count;
    mb_fit_window window = {.first_step = recorder->first_step,
                            .steps = recorder->step - recorder->first_step,
                            .tolerance = position_tolerance * MB_QUANTA_PER_DIAMETER};
    fit_marbles(recorder->tracks[MB_POSITIONS], recorder->positions, marbles, window,
                recorder->workers);
    // Quaternions that are d apart move a surface point by at most d diameters.
    window.tolerance = spin_tolerance * MB_QUANTA_PER_QUATERNION;
    window.sphere = MB_QUANTA_PER_QUATERNION;
    fit_marbles(recorder->tracks[MB_ROTATIONS], recorder->rotations, marbles, window,
                recorder->workers);
    window.tolerance = drive_tolerance;
    window.sphere = 0;
    fit_drives(recorder->tracks[MB_DRIVES], recorder->drives, (size_t)recorder->cast.drive_count,
               &window);
    recorder->first_step = recorder->step;
}

// These two are false if a value is out of range or not a number.
static bool gather_marbles(mb_recorder *recorder, mb_instant_view instant, size_t row)
{
    int count = recorder->cast.marble_count;
    mb_float4 *positions = recorder->positions + row * (size_t)count;
    mb_float4 *rotations = recorder->rotations + row * (size_t)count;
    const mb_float4 *before = row > 0 ? rotations - count : rotations;
    float scale = 1 / mb_position_quantum(&recorder->cast);
    mb_int4 valid = -1;
    for (int i = 0; i < count; i++) {
        mb_float4 position = 0;
        position.xyz = instant.positions[i] * scale;
        mb_quat rotation = instant.rotations[i] * (float)MB_QUANTA_PER_QUATERNION;
        valid &= position * position + rotation * rotation < max_marble_quanta * max_marble_quanta;
        positions[i] = position;
        // q and -q are the same rotation, but only the nearer one continues a line.
        rotations[i] = mb_quat_dot(rotation, before[i]) < 0 ? -rotation : rotation;
    }
    return valid.x && valid.y && valid.z && valid.w;
}

static bool gather_drives(mb_recorder *recorder, const double *drives, size_t row)
{
    int count = recorder->cast.drive_count;
    double *quanta = recorder->drives + row * (size_t)count;
    bool valid = true;
    for (int i = 0; i < count; i++) {
        quanta[i] = drives[i] / recorder->drive_quanta[i];
        valid &= fabs(quanta[i]) < max_drive_quanta;
    }
    return valid;
}

static void add_leds(mb_recorder *recorder, const mb_color *leds)
{
    for (int i = 0; i < recorder->cast.led_count; i++) {
        mb_track_writer *track = &recorder->tracks[MB_LEDS][i];
        mb_int4 color = {leds[i].r, leds[i].g, leds[i].b, 0};
        mb_int4 changed = color ^ track->last.value;
        if (recorder->step == 0 || (changed.x | changed.y | changed.z))
            mb_track_add(track, (mb_key){color, recorder->step});
    }
}

bool mb_recorder_add(mb_recorder *recorder, mb_instant_view instant, const mb_hit *hits,
                     int hit_count, mb_error *error)
{
    int step = recorder->step + 1;
    size_t row = (size_t)(step - recorder->first_step);
    bool valid =
        gather_marbles(recorder, instant, row) && gather_drives(recorder, instant.drives, row);
    for (int i = 0; valid && i < hit_count; i++)
        valid = mb_write_hit(&recorder->hits, &hits[i], step);
    if (!valid)
        return mb_fail(error, MB_FAILED,
                       "at %.3f s a marble, a drive or a hit is out of range or not a number",
                       (double)step / recorder->cast.step_rate);
    recorder->step = step;
    add_leds(recorder, instant.leds);
    if (row == MB_FIT_STEPS)
        fit_window(recorder);
    return true;
}

bool mb_recorder_add_rubs(mb_recorder *recorder, const mb_rub *rubs, int count, mb_error *error)
{
    for (int i = 0; i < count; i++)
        if (recorder->step < 0 || !mb_write_rub(&recorder->rubs, &rubs[i], recorder->step))
            return mb_fail(error, MB_FAILED, "at %.3f s a rub is out of range or not a number",
                           rubs[i].time);
    return true;
}

bool mb_recorder_paint(mb_recorder *recorder, const uint8_t *marble_colors, mb_error *error)
{
    if (recorder->has_colors)
        return mb_fail(error, MB_FAILED, "the marbles have their colours, and cannot be painted");
    mb_cast cast = recorder->cast;
    cast.marble_colors = marble_colors;
    recorder->has_colors = mb_cast_save_colors(&cast, &recorder->chain, error);
    return recorder->has_colors;
}

static bool save(mb_recorder *recorder, mb_container_kind file, mb_error *error)
{
    const mb_cast *cast = &recorder->cast;
    mb_writer content = {0};
    mb_put_u32(&content, (uint32_t)recorder->step);
    if (file == MB_TRAJECTORY_FILE) {
        mb_put_tracks(&content, recorder->tracks[MB_POSITIONS], cast->marble_count);
        mb_put_tracks(&content, recorder->tracks[MB_ROTATIONS], cast->marble_count);
    } else if (file == MB_KINEMATICS_FILE) {
        for (int i = 0; i < cast->drive_count; i++)
            mb_put_float(&content, recorder->drive_quanta[i]);
        mb_put_tracks(&content, recorder->tracks[MB_DRIVES], cast->drive_count);
        mb_put_tracks(&content, recorder->tracks[MB_LEDS], cast->led_count);
    } else {
        mb_put_contacts(&content, &recorder->hits);
        if (recorder->rubs.columns[0].count > 0 || recorder->rubs.columns[0].failed)
            mb_put_contacts(&content, &recorder->rubs);
    }
    return mb_container_save(&recorder->chain, file, &content, error);
}

bool mb_recorder_finish(mb_recorder *recorder, mb_error *error)
{
    if (recorder->step < 0)
        return mb_fail(error, MB_FAILED, "nothing was recorded");
    if (!recorder->has_colors)
        return mb_fail(error, MB_FAILED, "the marbles were never painted");
    fit_window(recorder);
    return save(recorder, MB_TRAJECTORY_FILE, error) && save(recorder, MB_KINEMATICS_FILE, error) &&
           save(recorder, MB_HITS_FILE, error);
}

void mb_recorder_destroy(mb_recorder *recorder)
{
    if (!recorder)
        return;
    for (mb_track_kind kind = 0; kind < MB_TRACK_KINDS; kind++) {
        for (int i = 0; recorder->tracks[kind] && i < mb_track_count(&recorder->cast, kind); i++)
            mb_track_writer_destroy(&recorder->tracks[kind][i]);
        free(recorder->tracks[kind]);
    }
    mb_contact_writer_destroy(&recorder->hits);
    mb_contact_writer_destroy(&recorder->rubs);
    free((char *)recorder->chain.folder);
    free(recorder->drive_quanta);
    free(recorder->positions);
    free(recorder->rotations);
    free(recorder->drives);
    free(recorder);
}
