#include "render/charts.h"

#include <limits.h>

#include "render/kernel/maths.h"

enum {
    PIXELS_A_TEXEL = 9,
    MOST_TEXELS = 200, // along the machine
};

// Metal is bright, and marbles lie right on it.
#define METAL_DENSITY 2.2f

static bool add_chart(mb_charts *charts, Chart chart, Frame *frame)
{
    chart.first = frame->texel_count;
    if (chart.width * chart.height > INT_MAX / LAYER_COUNT - chart.first)
        return false;
    frame->texel_count += chart.width * chart.height;
    return mb_push(charts, chart);
}

static bool add_faces(mb_charts *charts, const Primitive *part, int index, float density,
                      Frame *frame)
{
    density *= part->finish == FINISH_METAL ? METAL_DENSITY : 1;
    for (int face = 0; face < 6; face++) {
        int axis = face / 2;
        // The camera never goes behind the machine.
        bool hidden = (part->flags & FLAG_FIXED) &&
                      mb_primitive_axis(part, axis).z * (face % 2 ? 1 : -1) < -0.9f;
        vec3 counts = min(mb_primitive_half_sizes(part) * (hidden ? 0 : 2 * density),
                          splat3(2 * MOST_TEXELS));
        Chart chart = {.primitive = index,
                       .face = face,
                       .width = ((int)counts[(axis + 1) % 3] / BLOCK_WIDTH + 1) * BLOCK_WIDTH,
                       .height = ((int)counts[(axis + 2) % 3] / BLOCK_HEIGHT + 1) * BLOCK_HEIGHT};
        if (!add_chart(charts, chart, frame))
            return false;
    }
    return true;
}

bool mb_lay_out_charts(mb_charts *charts, const mb_scene *scene, Frame *frame)
{
    int along = clamp(max(frame->width, frame->height) / PIXELS_A_TEXEL, 1, MOST_TEXELS);
    float density = along / max(largest(scene->machine.high - scene->machine.low), 1e-3f);
    for (int i = 0; i < scene->primitives.count; i++) {
        const Primitive *primitive = &scene->primitives.items[i];
        Chart probe = {i, FACE_ROUND, .width = BLOCK_WIDTH, .height = PROBE_HEIGHT};
        int count = mb_chart_count(primitive);
        if ((count == 1 && !add_chart(charts, probe, frame)) ||
            (count == 6 && !add_faces(charts, primitive, i, density, frame)))
            return false;
    }
    return true;
}
