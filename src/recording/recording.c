// Opens a recording and samples it.
#include "recording/recording.h"

#include <stdlib.h>
#include <string.h>

#include "base/direction.h"
#include "recording/cast.h"
#include "recording/container.h"
#include "recording/hits.h"
#include "recording/layout.h"
#include "recording/track.h"

struct mb_recording {
    mb_cast cast;
    int last_step;
    mb_container trajectory, kinematics; // the tracks point into these
    mb_track *tracks[MB_TRACK_KINDS];
    float *drive_quanta;
    mb_hit_list hits;
    mb_rub_list rubs;
};

// False if memory ran out; tracks that make no sense fail the reader.
static bool get_tracks(mb_recording *recording, mb_reader *reader, mb_track_kind kind,
                       mb_error *error)
{
    int count = mb_track_count(&recording->cast, kind);
    if (!mb_reader_holds(reader, count * MB_LEAST_TRACK_SIZE))
        return true;
    mb_track *tracks = calloc((size_t)count + 1, sizeof *tracks);
    recording->tracks[kind] = tracks;
    return (tracks && mb_get_tracks(reader, tracks, count, mb_track_dimensions(kind),
                                    recording->last_step)) ||
           mb_out_of_memory(error);
}

// The three files that change with time start with the last step, and must agree on it.
static bool load_timed(mb_recording *recording, mb_container *file, const char *folder,
                       mb_container_kind kind, mb_error *error)
{
    if (!mb_container_load(file, folder, kind, error))
        return false;
    int last_step = (int)mb_get_u32(&file->reader);
    if (kind == MB_TRAJECTORY_FILE)
        recording->last_step = last_step;
    file->reader.failed |= last_step < 0 || last_step != recording->last_step ||
                           mb_recording_duration(recording) > MB_MAX_FILM_TIME;
    return true;
}

static bool load_trajectory(mb_recording *recording, const char *folder, mb_error *error)
{
    mb_container *file = &recording->trajectory;
    return load_timed(recording, file, folder, MB_TRAJECTORY_FILE, error) &&
           get_tracks(recording, &file->reader, MB_POSITIONS, error) &&
           get_tracks(recording, &file->reader, MB_ROTATIONS, error) &&
           mb_container_check(file, error);
}

static bool load_kinematics(mb_recording *recording, const char *folder, mb_error *error)
{
    mb_container *file = &recording->kinematics;
    if (!load_timed(recording, file, folder, MB_KINEMATICS_FILE, error))
        return false;
    recording->drive_quanta = calloc((size_t)recording->cast.drive_count + 1, sizeof(float));
    if (!recording->drive_quanta)
        return mb_out_of_memory(error);
    for (int i = 0; i < recording->cast.drive_count && !file->reader.failed; i++) {
        float quantum = recording->drive_quanta[i] = mb_get_float(&file->reader);
        file->reader.failed |= quantum <= 0 || quantum > MB_MAX_DRIVE_QUANTUM;
    }
    return get_tracks(recording, &file->reader, MB_DRIVES, error) &&
           get_tracks(recording, &file->reader, MB_LEDS, error) && mb_container_check(file, error);
}

// A run in which nothing rolled has no table of rubs.
static bool get_contacts(mb_recording *recording, mb_reader *reader)
{
    int rate = recording->cast.step_rate, last_step = recording->last_step;
    return mb_get_hits(reader, &recording->hits, rate, last_step) &&
           (reader->at == reader->end || mb_get_rubs(reader, &recording->rubs, rate, last_step));
}

static bool load_hits(mb_recording *recording, const char *folder, mb_error *error)
{
    mb_container file = {0};
    bool loaded = load_timed(recording, &file, folder, MB_HITS_FILE, error) &&
                  (get_contacts(recording, &file.reader) || mb_out_of_memory(error)) &&
                  mb_container_check(&file, error);
    mb_container_destroy(&file);
    return loaded;
}

mb_recording *mb_recording_open(const char *folder, mb_error *error)
{
    mb_recording *recording = calloc(1, sizeof *recording);
    if ((recording || mb_out_of_memory(error)) && mb_cast_load(&recording->cast, folder, error) &&
        load_trajectory(recording, folder, error) && load_kinematics(recording, folder, error) &&
        load_hits(recording, folder, error))
        return recording;
    mb_recording_close(recording);
    return NULL;
}

void mb_recording_close(mb_recording *recording)
{
    if (!recording)
        return;
    for (mb_track_kind kind = 0; kind < MB_TRACK_KINDS; kind++) {
        for (int i = 0; recording->tracks[kind] && i < mb_track_count(&recording->cast, kind); i++)
            mb_track_destroy(&recording->tracks[kind][i]);
        free(recording->tracks[kind]);
    }
    mb_container_destroy(&recording->trajectory);
    mb_container_destroy(&recording->kinematics);
    mb_cast_destroy(&recording->cast);
    free(recording->drive_quanta);
    free(recording->hits.items);
    free(recording->rubs.items);
    free(recording);
}

const mb_cast *mb_recording_cast(const mb_recording *recording)
{
    return &recording->cast;
}

double mb_recording_duration(const mb_recording *recording)
{
    return (double)recording->last_step / recording->cast.step_rate;
}

const mb_hit *mb_recording_hits(const mb_recording *recording, size_t *count)
{
    *count = (size_t)recording->hits.count;
    return recording->hits.items;
}

const mb_rub *mb_recording_rubs(const mb_recording *recording, size_t *count)
{
    *count = (size_t)recording->rubs.count;
    return recording->rubs.items;
}

const mb_landmark *mb_recording_landmark(const mb_recording *recording, const char *name)
{
    for (int i = 0; i < recording->cast.landmark_count; i++)
        if (strcmp(recording->cast.landmarks[i].name, name) == 0)
            return &recording->cast.landmarks[i];
    return NULL;
}

static mb_track_span span_at(const mb_recording *recording, mb_track_kind kind, int index,
                             double time)
{
    // The time of a step must not round to just before it, where an LED has its old colour.
    double step = time * recording->cast.step_rate + 1e-7;
    return mb_track_at(&recording->tracks[kind][index], step > 0 ? step : 0);
}

static mb_float4 blend(mb_track_span span)
{
    return mb_to_float4(span.from) + mb_to_float4(span.change) * (float)span.fraction;
}

// Keys that were written wrong can blend to nothing.
static mb_quat to_rotation(mb_float4 value)
{
    return mb_quat_dot(value, value) >= 1 ? mb_quat_normalize(value) : MB_NO_ROTATION;
}

mb_vec3 mb_recording_position(const mb_recording *recording, int marble, double time)
{
    return blend(span_at(recording, MB_POSITIONS, marble, time)).xyz *
           mb_position_quantum(&recording->cast);
}

mb_pose mb_recording_marble(const mb_recording *recording, int marble, double time)
{
    return (mb_pose){mb_recording_position(recording, marble, time),
                     to_rotation(blend(span_at(recording, MB_ROTATIONS, marble, time)))};
}

void mb_recording_sample(const mb_recording *recording, double time, mb_instant *instant)
{
    for (int i = 0; i < recording->cast.marble_count; i++) {
        mb_pose pose = mb_recording_marble(recording, i, time);
        instant->positions[i] = pose.position;
        instant->rotations[i] = pose.rotation;
    }
    mb_recording_sample_parts(recording, time, instant);
}

double mb_recording_drive(const mb_recording *recording, int drive, double time)
{
    mb_track_span span = span_at(recording, MB_DRIVES, drive, time);
    return (span.from.x + span.change.x * span.fraction) * recording->drive_quanta[drive];
}

mb_color mb_recording_led(const mb_recording *recording, int led, double time)
{
    mb_int4 color = span_at(recording, MB_LEDS, led, time).from;
    return (mb_color){(uint8_t)color.x, (uint8_t)color.y, (uint8_t)color.z};
}

void mb_recording_sample_parts(const mb_recording *recording, double time, mb_instant *instant)
{
    for (int i = 0; i < recording->cast.drive_count; i++)
        instant->drives[i] = mb_recording_drive(recording, i, time);
    for (int i = 0; i < recording->cast.led_count; i++)
        instant->leds[i] = mb_recording_led(recording, i, time);
}

double mb_recording_next_key(const mb_recording *recording, mb_track_kind kind, int index,
                             double time)
{
    int step = span_at(recording, kind, index, time).end;
    return step > 0 ? (double)step / recording->cast.step_rate : INFINITY;
}

void mb_recording_visit_keys(const mb_recording *recording, mb_track_kind kind, int marble,
                             double from, double to, mb_key_visitor *visit, void *context)
{
    const mb_track *track = &recording->tracks[kind][marble];
    int rate = recording->cast.step_rate;
    mb_track_cursor cursor = mb_track_seek(track, (int)fmin(from * rate, recording->last_step));
    float quantum = mb_position_quantum(&recording->cast);
    while (mb_track_advance(track, &cursor) && (double)cursor.key.step / rate < to) {
        double time = (double)cursor.key.step / rate;
        mb_float4 value = mb_to_float4(cursor.key.value);
        if (time > from)
            visit(context, time, kind == MB_ROTATIONS ? to_rotation(value) : value * quantum);
    }
}

bool mb_instant_create(mb_instant *instant, const mb_cast *cast, mb_error *error)
{
    *instant = (mb_instant){
        .positions = calloc((size_t)cast->marble_count + 1, sizeof(mb_vec3)),
        .rotations = calloc((size_t)cast->marble_count + 1, sizeof(mb_quat)),
        .drives = calloc((size_t)cast->drive_count + 1, sizeof(double)),
        .leds = calloc((size_t)cast->led_count + 1, sizeof(mb_color)),
    };
    if (instant->positions && instant->rotations && instant->drives && instant->leds)
        return true;
    mb_instant_destroy(instant);
    return mb_out_of_memory(error);
}

void mb_instant_destroy(mb_instant *instant)
{
    if (!instant)
        return;
    free(instant->positions);
    free(instant->rotations);
    free(instant->drives);
    free(instant->leds);
    *instant = (mb_instant){0};
}
