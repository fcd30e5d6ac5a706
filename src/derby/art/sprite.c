#include "derby/art/sprite.h"

enum {
    GLOSS = MB_SKIN_COUNT, // the layer that every skin shares
    BUCKET = 2,            // pixels of radius; the zoom eases, so exact radii would never repeat
    MAX_BUCKETS = 127,
    BORDER = 2, // clear pixels round the disc, for the painter's filter
};

// Red, blue, yellow, green, violet and orange, then the hues between them.
static const mb_rgba colors[MB_MARBLE_COLORS] = {
    0xe8203cff, 0x1668f0ff, 0xffcf0fff, 0x12ad4fff, 0x9333eaff, 0xff7a0dff,
    0x0cc3dbff, 0xf53d9eff, 0x8fcf12ff, 0x4338caff, 0x0b9488ff, 0xa8551cff,
    0xd926d9ff, 0x52a8ffff, 0xa31243ff, 0x35dba0ff, 0xff8f80ff, 0x5f7494ff,
};

mb_marble_look mb_default_look(int entrant)
{
    return (mb_marble_look){entrant % MB_MARBLE_COLORS,
                            (entrant + entrant / MB_MARBLE_COLORS) % MB_SKIN_COUNT};
}

mb_rgba mb_look_color(mb_marble_look look)
{
    return colors[look.color];
}

void mb_display_marble(mb_display *display, mb_marble_look look, mb_xy centre, float radius,
                       float roll, float opacity)
{
    int32_t buckets = (int32_t)mb_clamp(ceilf(radius / BUCKET), 1, MAX_BUCKETS);
    int32_t pattern = buckets << 16 | look.skin << 8 | look.color;
    float side = mb_sprite_size(pattern) * radius / (buckets * BUCKET);
    mb_draw draw = {MB_DRAW_SPRITE,
                    mb_rgba_fade(MB_WHITE, opacity),
                    .first = pattern,
                    .x = centre.x,
                    centre.y,
                    side,
                    side,
                    look.skin == MB_SKIN_STEELIE ? 0 : roll};
    mb_display_add(display, draw);
    draw.first = buckets << 16 | GLOSS << 8;
    draw.amount = 0;
    mb_display_add(display, draw);
}

int mb_sprite_size(int32_t sprite)
{
    return 2 * ((sprite >> 16) * BUCKET + BORDER);
}

// Rises smoothly from 0 at `from` to 1 at `to`, which may be either way round.
static float ramp(float from, float to, float x)
{
    float share = mb_clamp((x - from) / (to - from), 0, 1);
    return share * share * (3 - 2 * share);
}

// Like the sine of a share of a turn.
static float wave(float turns)
{
    float x = turns - rintf(turns);
    return 8 * x * (1 - 2 * fabsf(x));
}

// At a point of the unit disc: above 0 toward white, below 0 toward black. Both keep the hue.
static float pattern(mb_skin skin, mb_xy p)
{
    float r = mb_xy_length(p), z = sqrtf(mb_max(1 - r * r, 0));
    // The sine of twice the angle round the centre, and its cosine.
    mb_xy twice = MB_XY(2 * p.x * p.y, p.x * p.x - p.y * p.y) / mb_max(r * r, 1e-6f);
    switch (skin) {
    case MB_SKIN_CATS_EYE: {
        float across = fabsf(p.y - 0.16f * wave(p.x * 0.55f)) / mb_max(0.88f - p.x * p.x, 1e-3f);
        return 0.8f * ramp(0.52f, 0.42f, across) - 1.35f * ramp(0.2f, 0.11f, across);
    }
    case MB_SKIN_SWIRL: {
        float arm = twice.x * wave(r * 1.15f + 0.25f) + twice.y * wave(r * 1.15f);
        return (0.85f * ramp(0.3f, 0.65f, arm) - 0.22f * ramp(0.3f, 0, arm) * ramp(-0.6f, 0, arm)) *
               ramp(0, 0.12f, r);
    }
    case MB_SKIN_ONIONSKIN: {
        float meridian = p.x / sqrtf(mb_max(1.02f - p.y * p.y, 0.02f)) + 0.1f * wave(p.y * 0.5f);
        float streak = 0.65f * wave(meridian * 1.9f) + 0.45f * wave(meridian * 3.3f + 0.3f);
        return 0.62f * ramp(0.2f, 0.8f, streak) - 0.25f * ramp(-0.3f, -0.9f, streak);
    }
    case MB_SKIN_AGATE: {
        float ring = wave(2.1f * mb_length(MB_VEC3(p.x - 0.42f, p.y + 0.1f, (z - 0.9f) * 0.7f)));
        return 0.72f * ramp(0.45f, 0.85f, ring) - 0.28f * ramp(-0.4f, -0.9f, ring);
    }
    case MB_SKIN_STEELIE: {
        float below = p.y - 0.2f * z;
        return below < 0 ? 0.72f * ramp(-0.9f, -0.05f, below) - 1.3f * ramp(-0.07f, 0, below)
                         : 0.85f * ramp(0, 0.75f, below) - 0.58f;
    }
    default: {
        float ribbon = fabsf(p.y - 0.36f * wave(p.x * 0.55f)) / mb_max(0.92f - p.x * p.x, 1e-3f);
        return 0.5f * ramp(0.34f, 0.12f, ribbon);
    }
    }
}

// Black and white alone, lit from the upper left.
static mb_rgba gloss(mb_xy p)
{
    float r = mb_xy_length(p), from_light = mb_xy_length(p - MB_XY(-0.35f, -0.4f));
    float dark = 0.42f * ramp(0.5f, 1.55f, from_light) + 0.36f * ramp(0.76f, 1.02f, r);
    mb_xy spot = p - MB_XY(-0.38f, -0.44f);
    float glint = mb_xy_length(MB_XY(spot.x + spot.y, 0.66f * (spot.x - spot.y)));
    // Glass gathers light on the side away from the lamp.
    float caustic = ramp(0.5f, 0.74f, r) * ramp(0.93f, 0.76f, r) * ramp(0.55f, 1.1f, p.x + p.y);
    float light = mb_min(
        0.3f * ramp(0.65f, 0, from_light) + 0.9f * ramp(0.27f, 0.15f, glint) + 0.3f * caustic, 1);
    float alpha = light + dark * (1 - light);
    return mb_rgba_fade(mb_rgba_mix(MB_BLACK, MB_WHITE, light / mb_max(alpha, 1e-3f)), alpha);
}

void mb_sprite_shade(int32_t sprite, uint8_t *pixels)
{
    int size = mb_sprite_size(sprite), layer = sprite >> 8 & 255;
    float radius = (float)((sprite >> 16) * BUCKET);
    for (int y = 0; y < size; y++) {
        for (int x = 0; x < size; x++) {
            mb_xy p = (MB_XY(x, y) + (1 - size) / 2.f) / radius;
            float tone = 0;
            for (int i = 0; i < 4 && layer != GLOSS; i++)
                tone += pattern(layer, p + (MB_XY(i & 1, i >> 1) - 0.5f) / (2 * radius)) / 4;
            mb_rgba color = layer == GLOSS
                                ? gloss(p)
                                : mb_rgba_mix(colors[sprite & 255], tone > 0 ? MB_WHITE : MB_BLACK,
                                              fabsf(tone));
            color = mb_rgba_fade(color, (1 - mb_xy_length(p)) * radius + 0.5f);
            for (int shift = 24; shift >= 0; shift -= 8)
                *pixels++ = (uint8_t)(color >> shift);
        }
    }
}
