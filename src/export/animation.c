#include "export/animation.h"

static const struct {
    const char *path;
    int width;
    mb_glb_data data;
} properties[] = {
    [MB_TRANSLATION] = {"translation", 3, MB_GLB_VECTOR_KEYS},
    [MB_ROTATION] = {"rotation", 4, MB_GLB_TURN_KEYS},
    [MB_COARSE_ROTATION] = {"rotation", 4, MB_GLB_SPIN_KEYS},
    [MB_HELD_SCALE] = {"scale", 3, MB_GLB_VECTOR_KEYS},
};

static bool same(mb_quat a, mb_quat b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w;
}

static void keep(mb_keyframes *list, double simulation_time, mb_quat value)
{
    float time = (float)(simulation_time - list->start);
    // Times must rise, and two that differ as doubles may not as floats.
    guint count = list->times->len;
    if (count > 0 && time <= g_array_index(list->times, float, count - 1))
        time = nextafterf(g_array_index(list->times, float, count - 1), INFINITY);
    g_array_append_val(list->times, time);
    if (list->property != MB_COARSE_ROTATION) {
        g_array_append_val(list->values, value);
        return;
    }
    int16_t whole[4];
    for (int i = 0; i < 4; i++)
        whole[i] = (int16_t)lrintf(value[i] * INT16_MAX);
    g_array_append_val(list->values, whole);
}

// Of a run of equal keys only the ends are kept, and nothing of one that lasts to the end.
void mb_add_keyframe(void *context, double time, mb_quat value)
{
    mb_keyframes *list = context;
    bool changes = !same(list->last, value);
    if (changes && !list->last_is_kept)
        keep(list, list->last_time, list->last);
    if (changes)
        keep(list, time, value);
    list->last = value;
    list->last_time = time;
    list->last_is_kept = changes;
}

static void add_channel(mb_glb *glb, const mb_keyframes *list)
{
    int count = (int)list->times->len;
    cJSON *sampler =
        mb_json_number("input", mb_glb_add_accessor(glb, MB_GLB_TIMES, list->times->data, count));
    cJSON_AddNumberToObject(
        sampler, "output",
        mb_glb_add_accessor(glb, properties[list->property].data, list->values->data, count));
    if (list->property == MB_HELD_SCALE)
        cJSON_AddStringToObject(sampler, "interpolation", "STEP");
    cJSON *channel = mb_json_number("sampler", mb_glb_add(glb, MB_GLB_SAMPLERS, sampler));
    cJSON *target = mb_json_number("node", glb->counts[MB_GLB_NODES]);
    cJSON_AddStringToObject(target, "path", properties[list->property].path);
    cJSON_AddItemToObject(channel, "target", target);
    mb_glb_add(glb, MB_GLB_CHANNELS, channel);
}

mb_keyframes mb_start_keyframes(const mb_export_scene *scene, cJSON *node, mb_property property,
                                mb_quat first)
{
    int width = properties[property].width;
    mb_json_add_floats(node, properties[property].path, &first, width);
    guint size = width * (property == MB_COARSE_ROTATION ? sizeof(int16_t) : sizeof(float));
    return (mb_keyframes){.times = g_array_new(false, false, sizeof(float)),
                          .values = g_array_new(false, false, size),
                          .property = property,
                          .start = scene->from,
                          .last = first,
                          .last_time = scene->from};
}

void mb_finish_keyframes(mb_export_scene *scene, mb_keyframes *keys)
{
    if (keys->times->len > 0)
        add_channel(&scene->glb, keys);
    g_array_unref(keys->times);
    g_array_unref(keys->values);
}

void mb_animate(mb_export_scene *scene, cJSON *node, mb_property property, mb_curve curve)
{
    mb_keyframes keys =
        mb_start_keyframes(scene, node, property, curve.value(curve.context, scene->from));
    while (keys.last_time < scene->to) {
        double time = fmin(curve.next_key(curve.context, keys.last_time), scene->to);
        mb_add_keyframe(&keys, time, curve.value(curve.context, time));
    }
    mb_finish_keyframes(scene, &keys);
}
