// Where everything is at any time, between the keys of its tracks.
#include <stdlib.h>

#include "recording/state.h"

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
