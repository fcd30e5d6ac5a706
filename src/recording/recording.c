// Opens a recording, and checks all of it.
#include "recording/recording.h"

#include <stdlib.h>
#include <string.h>

#include "base/direction.h"
#include "recording/cast.h"
#include "recording/state.h"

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
static bool load_timed(mb_recording *recording, mb_container *file, mb_chain *chain,
                       mb_container_kind kind, mb_error *error)
{
    if (!mb_container_load(file, chain, kind, error))
        return false;
    int last_step = (int)mb_get_u32(&file->reader);
    if (kind == MB_TRAJECTORY_FILE)
        recording->last_step = last_step;
    file->reader.failed |= last_step < 0 || last_step != recording->last_step ||
                           mb_recording_duration(recording) > MB_MAX_FILM_TIME;
    return true;
}

static bool load_trajectory(mb_recording *recording, mb_chain *chain, mb_error *error)
{
    mb_container *file = &recording->trajectory;
    return load_timed(recording, file, chain, MB_TRAJECTORY_FILE, error) &&
           get_tracks(recording, &file->reader, MB_POSITIONS, error) &&
           get_tracks(recording, &file->reader, MB_ROTATIONS, error) &&
           mb_container_check(file, error);
}

static bool load_kinematics(mb_recording *recording, mb_chain *chain, mb_error *error)
{
    mb_container *file = &recording->kinematics;
    if (!load_timed(recording, file, chain, MB_KINEMATICS_FILE, error))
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

static bool load_hits(mb_recording *recording, mb_chain *chain, mb_error *error)
{
    mb_container file = {0};
    bool loaded = load_timed(recording, &file, chain, MB_HITS_FILE, error) &&
                  (get_contacts(recording, &file.reader) || mb_out_of_memory(error)) &&
                  mb_container_check(&file, error);
    mb_container_destroy(&file);
    return loaded;
}

mb_recording *mb_recording_open(const char *folder, mb_error *error)
{
    mb_chain chain = {.folder = folder};
    mb_recording *recording = calloc(1, sizeof *recording);
    if ((recording || mb_out_of_memory(error)) && mb_cast_load(&recording->cast, &chain, error) &&
        load_trajectory(recording, &chain, error) && load_kinematics(recording, &chain, error) &&
        load_hits(recording, &chain, error))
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
