#include "picture/sunset.h"

#include "base/array.h"
#include "base/random.h"

typedef enum {
    // The sky, from the zenith to the sun's centre.
    NIGHT,
    INDIGO,
    VIOLET,
    ORCHID,
    ROSE,
    CORAL,
    ORANGE,
    AMBER,
    GOLD,
    SUN_RIM,
    SUN,
    // The water, from the horizon to the viewer.
    SHALLOWS,
    DUSK,
    SEA,
    DEEP,
    ABYSS,
    CLOUD,
    FAR_HILL,
    NEAR_HILL,
    SILHOUETTE,
} paint;

static const mb_color paints[] = {
    [NIGHT] = {38, 36, 110},     [INDIGO] = {72, 48, 148},    [VIOLET] = {120, 56, 164},
    [ORCHID] = {178, 62, 156},   [ROSE] = {226, 72, 124},     [CORAL] = {250, 104, 88},
    [ORANGE] = {255, 142, 56},   [AMBER] = {255, 180, 52},    [GOLD] = {255, 214, 84},
    [SUN_RIM] = {255, 240, 160}, [SUN] = {255, 253, 232},     [SHALLOWS] = {150, 104, 184},
    [DUSK] = {84, 100, 196},     [SEA] = {36, 88, 172},       [DEEP] = {20, 60, 132},
    [ABYSS] = {12, 36, 88},      [CLOUD] = {255, 170, 164},   [FAR_HILL] = {116, 40, 104},
    [NEAR_HILL] = {62, 24, 78},  [SILHOUETTE] = {20, 12, 36},
};

// Places are in units of the picture's shorter side, from the middle of the horizon; y is up.
static const float horizon_share = 0.6f; // of the height, from the top
static const float sun_height = 0.167f, sun_radius = 0.179f;

typedef struct {
    float x, y, half_width, half_height;
} ellipse;

typedef struct {
    float x, height, half_width;
    paint color;
} hill;

static const ellipse clouds[] = {
    {-0.31f, 0.417f, 0.15f, 0.02f},
    {-0.25f, 0.383f, 0.16f, 0.02f},
    {0.35f, 0.35f, 0.12f, 0.02f},
    {0.31f, 0.317f, 0.11f, 0.02f},
};

// Nearest first.
static const hill hills[] = {
    {-0.54f, 0.09f, 0.26f, SILHOUETTE}, {0.56f, 0.07f, 0.22f, SILHOUETTE},
    {-0.52f, 0.2f, 0.36f, NEAR_HILL},   {0.52f, 0.15f, 0.3f, NEAR_HILL},
    {-0.31f, 0.17f, 0.24f, FAR_HILL},   {0.36f, 0.15f, 0.27f, FAR_HILL},
};

static paint band(paint first, paint last, float share)
{
    return first + (paint)mb_clamp(share * (float)(last - first + 1), 0, (float)(last - first));
}

static const hill *hill_at(float x, float y)
{
    for (int i = 0; i < MB_COUNT(hills); i++)
        if (y < hills[i].height * (1 - fabsf(x - hills[i].x) / hills[i].half_width))
            return &hills[i];
    return NULL;
}

// `top` is the y of the picture's upper edge.
static paint sky(float x, float y, float top)
{
    const hill *land = hill_at(x, y);
    if (land)
        return land->color;
    float from_sun = mb_length(MB_VEC3(x, y - sun_height, 0)) / sun_radius;
    if (from_sun < 1)
        return from_sun < 0.62f ? SUN : from_sun < 0.86f || y > sun_height ? SUN_RIM : GOLD;
    for (int i = 0; i < MB_COUNT(clouds); i++) {
        ellipse cloud = clouds[i];
        if (mb_length(MB_VEC3((x - cloud.x) / cloud.half_width, (y - cloud.y) / cloud.half_height,
                              0)) < 1)
            return CLOUD;
    }
    // The bands arch over the sun.
    return band(NIGHT, AMBER, 1 - (y + 0.3f * x * x * (1.2f - y / top)) / top * 0.98f);
}

// `depth` runs from 0 at the horizon to 1 at the lower edge. Each row is one ripple.
static paint water(float x, float y, float depth, int row)
{
    if (row == 0 && fabsf(x) < 0.2f)
        return fabsf(x) < 0.1f ? ROSE : ORCHID; // parts the sun from its reflection
    mb_random random = {(uint64_t)row};
    float sway = mb_random_between(&random, -0.03f, 0.03f);
    float crest = row % 2 == 1 ? 1 : 0.5f;
    float off_path = fabsf(x - sway * 2 * depth) / (crest * (0.21f - 0.1f * depth));
    if (off_path < 1)
        return band(CORAL, SUN_RIM, 0.95f - 0.55f * off_path * off_path - 0.55f * depth);
    if (off_path < 1.35f)
        return depth < 0.5f ? ROSE : ORCHID;
    const hill *land = hill_at(x + sway, -1.9f * y);
    if (land)
        return land->color == FAR_HILL ? INDIGO : NIGHT;
    return band(SHALLOWS, ABYSS, depth + 0.25f * fabsf(x) - 0.22f * crest + 0.08f);
}

void mb_sunset_draw(int lanes, int rows, float aspect, mb_color *cells)
{
    float width = mb_max(aspect, 1), height = width / aspect;
    int sky_rows = (int)lroundf(horizon_share * (float)rows);
    float row_height = height / (float)rows;
    for (int row = 0; row < rows; row++) {
        int below = row - sky_rows;
        float y = -((float)below + 0.5f) * row_height;
        for (int lane = 0; lane < lanes; lane++) {
            float x = (((float)lane + 0.5f) / (float)lanes - 0.5f) * width;
            paint color = below < 0 ? sky(x, y, (float)sky_rows * row_height)
                                    : water(x, y, (float)below / (float)(rows - sky_rows), below);
            cells[row * lanes + lane] = paints[color];
        }
    }
}
