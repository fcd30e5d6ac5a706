#include "sound/motors.h"

#include <stdlib.h>

typedef struct {
    mb_material striker;
    bool rings_part; // otherwise the striker meets its like
    float share;     // of the part's speed, with which it is struck
    double period;   // of travel between knocks, in radians or metres; 0 to knock on stopping
} manner;

static const manner manners[] = {
    [MB_SLIDE] = {MB_LED, true, 0.04f, 0},          // a solenoid meets its stop
    [MB_SPIN] = {MB_LED, false, 0.11f, MB_PI / 12}, // plastic gear teeth mesh
    [MB_CRANK] = {MB_RUBBER, true, 0.4f, MB_PI},    // a vibrator thumps at each end of a stroke
    [MB_BELT] = {MB_RUBBER, false, 0.012f, 0.25},   // a belt slaps its pulley
};

static const float softest = 0.002f;       // m/s
static const double stopping_share = 0.3;  // a slide that keeps less of its speed has hit its stop
static const double settling_time = 0.005; // s
static const double most_knocks = 200;     // a second, from one motor

// A drive's even motion from one key to the next.
typedef struct {
    double from, to;    // s
    double start, rate; // of the drive
} leg;

// Of the drive's parts, the first with the most telling kind of motion; NULL if it has none.
static const mb_part *sounding_part(const mb_cast *cast, int drive)
{
    const mb_part *found = NULL;
    for (const mb_part *part = cast->parts; part < cast->parts + cast->part_count; part++)
        if (part->motion.drive == drive &&
            part->motion.kind > (found ? found->motion.kind : MB_FIXED))
            found = part;
    return found;
}

static bool knock(mb_knocks *knocks, const mb_part *part, double time, double rate)
{
    const manner *way = &manners[part->motion.kind];
    float speed = way->share * mb_part_reach(part) * (float)fabs(rate);
    mb_material struck = way->rings_part ? part->material : way->striker;
    return speed < softest ||
           mb_push(knocks, (mb_hit){part->pose.position, time, speed, {way->striker, struck}});
}

static bool knock_along(mb_knocks *knocks, const mb_part *part, leg motion)
{
    // In periods, and a knock is halfway through each.
    double scale = part->motion.gear / manners[part->motion.kind].period;
    double rate = fabs(motion.rate * scale);
    if (rate == 0)
        return true;
    double ahead = 0.5 - motion.start * scale * copysign(1, motion.rate * scale);
    double first = motion.from + (ahead - floor(ahead)) / rate, gap = 1 / fmin(rate, most_knocks);
    for (int i = 0; first + i * gap < motion.to; i++)
        if (!knock(knocks, part, first + i * gap, motion.rate))
            return false;
    return true;
}

static bool follow_drive(const mb_recording *recording, int drive, mb_knocks *knocks)
{
    const mb_part *part = sounding_part(mb_recording_cast(recording), drive);
    double duration = mb_recording_duration(recording);
    for (leg before = {0}; part && before.to < duration;) {
        leg now = {.from = before.to, .start = mb_recording_drive(recording, drive, before.to)};
        now.to = fmin(mb_recording_next_key(recording, MB_DRIVES, drive, now.from), duration);
        now.rate = (mb_recording_drive(recording, drive, now.to) - now.start) / (now.to - now.from);
        bool stopped = now.rate * before.rate < stopping_share * before.rate * before.rate;
        if (manners[part->motion.kind].period > 0
                ? !knock_along(knocks, part, now)
                : stopped && !knock(knocks, part, now.from, before.rate))
            return false;
        // What creeps on for a step or two after that is no second stop.
        before = now;
        if (stopped && now.to - now.from < settling_time)
            before.rate = 0;
    }
    return true;
}

// Then by place, so that the order does not depend on the C library.
static int by_time(const void *first, const void *second)
{
    const mb_hit *a = first, *b = second;
    double order = a->time - b->time;
    for (int axis = 0; axis < 3 && order == 0; axis++)
        order = a->position[axis] - b->position[axis];
    return (order > 0) - (order < 0);
}

bool mb_find_knocks(const mb_recording *recording, mb_knocks *knocks, mb_error *error)
{
    for (int drive = 0; drive < mb_recording_cast(recording)->drive_count; drive++)
        if (!follow_drive(recording, drive, knocks))
            return mb_out_of_memory(error);
    if (knocks->count > 1)
        qsort(knocks->items, (size_t)knocks->count, sizeof *knocks->items, by_time);
    return true;
}
