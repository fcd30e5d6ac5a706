// A rolling or sliding marble meets the roughness of its track as a stream of tiny blows.
#include "sound/band.h"

static const float rolling_level = 0.028f;
static const float cutoff_at_unit_speed = 1400; // Hz at 1 m/s
static const float heap_load = 6;               // marble weights: a heap muffles any more
static const float track_length = 1.5f;         // m: rubs this close sound the same body
static const float waviness = 0.35f;            // of a track, as a share of the level
static const float wave_number = 20;            // of that waviness, rad/m

typedef mb_stereo_modes powers[MB_MATERIAL_COUNT][MB_ROLLED_BODIES];

static void add_power(const mb_band *band, const mb_rub *rub, float share, powers sum)
{
    uint64_t body = mb_hash_place(rub->position, track_length) % MB_ROLLED_BODIES;
    // A faster marble meets the same bumps more often, so it is brighter as well as louder.
    mb_modes response =
        mb_body_response(&band->score->bodies[rub->material][MB_STRUCK_BODIES + body],
                         cutoff_at_unit_speed * sqrtf(rub->speed));
    float swell = 1 + waviness * sinf(wave_number * mb_dot(rub->position, MB_VEC3(1, 0.6f, 0.8f)));
    mb_stereo gain =
        mb_hear(band, rub->position) * (rolling_level * swell * rub->speed / (1 + rub->speed));
    mb_stereo power = gain * gain * (share * rub->load / (1 + rub->load / heap_load));
    response *= response;
    mb_add_to_ears(&sum[rub->material][body], response * power.x, response * power.y);
}

// Moves the amplitudes evenly through the bar, to those that the power gives.
static void rumble(mb_band *band, mb_ringing *state, mb_stereo_modes *amplitudes,
                   const mb_stereo_modes *power)
{
    mb_stereo_modes from = *amplitudes;
    for (int lane = 0; lane < 2 * MB_MODES; lane++)
        (*amplitudes)[lane] = sqrtf((*power)[lane]);
    if (from.s0 == 0 && amplitudes->s0 == 0)
        return;
    mb_stereo_modes slope = (*amplitudes - from) / (float)MB_BAR_BLOCKS;
    for (int block = 0; block < MB_BAR_BLOCKS; block++) {
        // Most blows are slight and a few are not, which gives the rumble its grain.
        float size = mb_random_between(&band->random, 0, 1);
        mb_modes blow = mb_random_modes(&band->random) * (2.6f * size * size * size);
        mb_stereo_modes now = from + slope * (float)block;
        mb_add_to_ears(&state->kicks[block], now.lo * blow, now.hi * blow);
    }
    state->ringing = true;
}

void mb_play_rubs(mb_band *band)
{
    const mb_rub *rubs = band->score->options.rubs;
    size_t count = band->score->options.rub_count;
    double end = mb_band_time(band, MB_BAR), reach = 1.0 / MB_RUB_RATE;
    powers sum = {0};
    for (size_t i = mb_first_from(rubs, count, end - reach);
         i < count && rubs[i].time < end + reach; i++)
        add_power(band, &rubs[i], (float)fmax(1 - fabs(rubs[i].time - end) / reach, 0), sum);
    for (int material = 0; material < MB_MATERIAL_COUNT; material++)
        for (int i = 0; i < MB_ROLLED_BODIES; i++)
            rumble(band, &band->states[material][MB_STRUCK_BODIES + i], &band->rumble[material][i],
                   &sum[material][i]);
}
