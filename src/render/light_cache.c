#include "render/light_cache.h"

#include "render/footprint.h"
#include "render/kernel/maths.h"

// A texel has a sample for so many of the pixels that it spans, within limits.
typedef struct {
    float pixels;
    int least, most;
} rate;

typedef struct {
    rate direct, bounced;
} allowance;

// The camera sees the bounced light on marbles and wood. All else shows only in reflections.
static const allowance probe_allowance = {{4, 4, 8}, {1, 16, 64}};
static const allowance metal_allowance = {{6, 1, 8}, {12, 1, 4}};
static const allowance matte_allowance = {{64, 1, 4}, {16, 4, 16}};
static const allowance unseen_allowance = {{1, 1, 1}, {1, 1, 1}};

static mb_site block_site(const Primitive *part, Chart chart, Patch patch)
{
    vec3 size = mb_primitive_half_sizes(part);
    int axis = chart.face / 2, across = (axis + 1) % 3, down = (axis + 2) % 3;
    float width = size[across] / (chart.width - 1), height = size[down] / (chart.height - 1);
    mb_site site = {patch, .reach = width * (BLOCK_WIDTH + 3) + height * (BLOCK_HEIGHT + 3),
                    .area = 4 * width * height};
    site.middle[axis] = chart.face % 2 ? size[axis] : -size[axis];
    site.middle[across] = (2 * patch.x + BLOCK_WIDTH - 1) * width - size[across];
    site.middle[down] = (2 * patch.y + BLOCK_HEIGHT - 1) * height - size[down];
    return site;
}

static bool add_sites(mb_light_cache *cache, const mb_primitives *list, int index)
{
    Chart chart = cache->charts.items[index];
    if (chart.face == FACE_ROUND) {
        float radius = list->items[chart.primitive].size.x;
        return mb_push(&cache->sites,
                       (mb_site){.patch.chart = index,
                                 .reach = 2 * radius,
                                 .area = PI * square(radius) / (BLOCK_WIDTH * PROBE_HEIGHT)});
    }
    for (int y = 0; y < chart.height; y += BLOCK_HEIGHT) {
        for (int x = 0; x < chart.width; x += BLOCK_WIDTH) {
            Patch patch = {.chart = index, .x = x, .y = y};
            if (!mb_push(&cache->sites, block_site(&list->items[chart.primitive], chart, patch)))
                return false;
        }
    }
    return true;
}

bool mb_light_cache_create(mb_light_cache *cache, const mb_scene *scene, Frame *frame)
{
    *cache = (mb_light_cache){0};
    if (!mb_lay_out_charts(&cache->charts, scene, frame) || !mb_stir_create(&cache->stir, scene))
        return false;
    for (int i = 0; i < cache->charts.count; i++)
        if (!add_sites(cache, &scene->primitives, i))
            return false;
    cache->raw_texels = calloc(LAYER_COUNT * frame->texel_count + 1UL, sizeof(vec4));
    cache->texels = calloc(LAYER_COUNT * frame->texel_count + 1UL, sizeof(vec4));
    return cache->raw_texels && cache->texels;
}

void mb_light_cache_destroy(mb_light_cache *cache)
{
    free(cache->charts.items);
    free(cache->raw_texels);
    free(cache->texels);
    free(cache->patches.items);
    free(cache->sites.items);
    mb_stir_destroy(&cache->stir);
}

// How many pixels one of a site's texels spans; 0 if the camera cannot see it.
static float pixels_a_texel(const Frame *frame, const Primitive *primitive, const mb_site *site,
                            vec3 middle)
{
    if (!mb_may_show(frame, middle, site->reach))
        return 0;
    vec3 toward = middle - frame->eye.xyz;
    float pixels = site->area / (square(frame->forward.w) * max(dot(toward, toward), 1e-6f));
    // A streak hides its noise.
    bool streaks = primitive->shape == SHAPE_SPHERE && (primitive->flags & FLAG_SHIFTING);
    return streaks ? pixels / (1 + 2 * mb_primitive_travel(primitive) / primitive->size.x) : pixels;
}

static int samples_for(rate allowed, float pixels)
{
    int samples = allowed.least;
    while (samples < allowed.most && samples * allowed.pixels < pixels)
        samples *= 2;
    return samples;
}

static bool add_patches(mb_light_cache *cache, Patch patch, bool probe)
{
    for (int row = 0; row < (probe ? PROBE_HEIGHT : 1); row += BLOCK_HEIGHT) {
        if (!mb_push(&cache->patches, patch))
            return false;
        patch.y += BLOCK_HEIGHT;
    }
    return true;
}

static bool plan_site(mb_light_cache *cache, const Frame *frame, const mb_primitives *list,
                      mb_site *site, bool looking_anew)
{
    Chart chart = cache->charts.items[site->patch.chart];
    const Primitive *primitive = &list->items[chart.primitive];
    bool probe = chart.face == FACE_ROUND;
    const vec4 *axes = primitive->to_local;
    vec3 middle =
        primitive->center.xyz + vec3(dot(axes[0].xyz, site->middle), dot(axes[1].xyz, site->middle),
                                     dot(axes[2].xyz, site->middle));
    bool stirred = mb_is_stirred(&cache->stir, middle);
    if (!stirred && !looking_anew)
        return true;
    float pixels = pixels_a_texel(frame, primitive, site, middle);
    allowance allowed = pixels == 0                         ? unseen_allowance
                        : probe                             ? probe_allowance
                        : primitive->finish == FINISH_METAL ? metal_allowance
                                                            : matte_allowance;
    int samples = samples_for(allowed.direct, pixels);
    int bounces = samples_for(allowed.bounced, pixels);
    if (!stirred && samples <= site->patch.samples && bounces <= site->patch.bounces)
        return true;
    site->patch.samples = samples;
    site->patch.bounces = bounces;
    return add_patches(cache, site->patch, probe);
}

bool mb_light_cache_plan(mb_light_cache *cache, const Frame *frame, const mb_primitives *list,
                         bool afresh)
{
    bool looking_anew =
        length(frame->eye.xyz - cache->eye) + length(frame->corner.xyz - cache->corner) > 0;
    cache->eye = frame->eye.xyz;
    cache->corner = frame->corner.xyz;
    (afresh ? mb_stir_restart : mb_stir_changes)(&cache->stir, list);
    cache->patches.count = 0;
    for (int i = 0; i < cache->sites.count; i++)
        if (!plan_site(cache, frame, list, &cache->sites.items[i], looking_anew))
            return false;
    return true;
}
