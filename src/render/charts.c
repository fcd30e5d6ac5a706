#include "render/charts.h"

#include "render/kernel/maths.h"

enum {
    PIXELS_A_TEXEL = 6,
    FEWEST_TEXELS = 3, // along a side: the block that smoothing averages
    MOST_TEXELS = 320, // along the machine
};

bool mb_light_map_create(mb_light_map *map, const mb_scene *scene, const Frame *frame)
{
    *map = (mb_light_map){0};
    int most = clamp(max(frame->width, frame->height) / PIXELS_A_TEXEL, FEWEST_TEXELS, MOST_TEXELS);
    float density = most / max(largest(scene->machine.high - scene->machine.low), 1e-3f);
    int texel_count = 0;
    for (int i = 0; i < scene->primitives.count; i++) {
        const Primitive *box = &scene->primitives.items[i];
        for (int face = 0; face < 6 && mb_has_charts(box); face++) {
            int axis = face / 2;
            // The camera never goes behind the machine.
            bool hidden = mb_primitive_axis(box, axis).z * (face % 2 ? 1 : -1) < -0.9f;
            vec3 counts = min(box->size.xyz * (hidden ? 0 : 2 * density), splat3(2 * most));
            Chart chart = {i, face, texel_count, FEWEST_TEXELS + (int)counts[(axis + 1) % 3],
                           FEWEST_TEXELS + (int)counts[(axis + 2) % 3]};
            if (__builtin_add_overflow(texel_count, chart.width * chart.height, &texel_count) ||
                !mb_push(&map->charts, chart))
                return false;
        }
    }
    map->raw_texels = calloc(texel_count + 1UL, sizeof *map->raw_texels);
    map->texels = calloc(texel_count + 1UL, sizeof *map->texels);
    return map->raw_texels && map->texels;
}

void mb_light_map_destroy(mb_light_map *map)
{
    free(map->charts.items);
    free(map->raw_texels);
    free(map->texels);
}
