#include "derby/art/theme.h"

const char *const mb_theme_names[] = {"day", "starlight", NULL};

// The share of the full light from which a receding face counts as lit.
#define HALF_LIT 0.45f

enum {
    STOPS = 9
};

typedef struct {
    mb_rgba skies[STOPS];
    // Unlit faces have their own colours, as one grey mixed into every hue would be muddy.
    mb_rgba slabs[STOPS], shades[STOPS];
    mb_rgba light;
    float lit; // how much of the light a top face takes
    mb_rgba cloud, back_wall, shadow, card, ink;
} palette;

static const palette palettes[MB_THEME_COUNT] = {
    [MB_THEME_DAY] =
        {
            .skies = {0xffc6a3ff, 0xfdd3d6ff, 0xcfd9fbff, 0xa3d9fbff, 0x8fd0faff, 0xaed2faff,
                      0xe6d3f2ff, 0xffcdb0ff, 0xf7a3a8ff},
            .slabs = {0xb995f5ff, 0x86a8faff, 0x58cfd6ff, 0x86d98bff, 0xfbd365ff, 0xffa877ff,
                      0xfb8fa8ff, 0xd88be6ff, 0x9a8cf0ff},
            .shades = {0x6f4fc0ff, 0x4560c7ff, 0x1f86a3ff, 0x2f9468ff, 0xd08a2bff, 0xcf5f47ff,
                       0xbf4577ff, 0x8e47adff, 0x5246b0ff},
            .light = 0xffffffff,
            .lit = 0.48f,
            .cloud = 0xffffff73,
            .back_wall = 0xffffff2e,
            .shadow = 0x3a2f9c2b,
            .card = MB_WHITE,
            .ink = MB_DARK_INK,
        },
    [MB_THEME_STARLIGHT] =
        {
            .skies = {0x7a4179ff, 0x532f73ff, 0x34286bff, 0x21205bff, 0x161b4cff, 0x10173fff,
                      0x0c1234ff, 0x090e29ff, 0x070a1fff},
            .slabs = {0xf7a68cff, 0xf08bb4ff, 0xc488f0ff, 0x8793f7ff, 0x56a6edff, 0x35bcc7ff,
                      0x41bf9fff, 0x549de6ff, 0x997ff0ff},
            .shades = {0xb8556bff, 0xa1428cff, 0x7347b8ff, 0x454fb8ff, 0x285aabff, 0x176d8fff,
                       0x177073ff, 0x254fa1ff, 0x4a38a6ff},
            .light = 0xeaf3ffff,
            .lit = 0.5f,
            .cloud = 0xb9a8ff14,
            .back_wall = 0x14104a2e,
            .shadow = 0x02031452,
            .card = 0x34357dff,
            .ink = 0xf4f2ffff,
        },
};

static mb_rgba look_up(const mb_rgba *stops, float depth)
{
    float place = mb_clamp(depth, 0, 1) * (STOPS - 1);
    int stop = (int)mb_min(place, STOPS - 2);
    return mb_rgba_mix(stops[stop], stops[stop + 1], place - stop);
}

mb_tones mb_theme_tones(mb_theme theme, float depth)
{
    const palette *colors = &palettes[theme];
    mb_rgba slab = look_up(colors->slabs, depth), shade = look_up(colors->shades, depth);
    return (mb_tones){
        .sky = look_up(colors->skies, depth),
        .cloud = colors->cloud,
        .back_wall = colors->back_wall,
        .shadow = colors->shadow,
        .lip = slab,
        .band = mb_rgba_mix(slab, shade, 0.34f),
        .top = mb_rgba_mix(slab, colors->light, colors->lit),
        .side = mb_rgba_mix(slab, shade, 0.9f),
        .card = colors->card,
        .ink = colors->ink,
    };
}

// The light is overhead. A face is either lighter or darker than the front, so its edge shows.
mb_rgba mb_receding_tone(const mb_tones *tones, mb_xy normal)
{
    float light = mb_xy_dot(normal, MB_XY(-0.12f, -1)) - HALF_LIT;
    return light > 0 ? mb_rgba_mix(tones->lip, tones->top, 0.3f + 1.5f * light)
                     : mb_rgba_mix(tones->band, tones->side, -1.7f * light);
}
