// The renderer's studio.
#include "export/materials.h"
#include "export/scene.h"
#include "render/lighting.h"
#include "render/swatches.h"

enum {
    SKY_ROWS = 24
};

static cJSON *panel_node(mb_glb *glb, const Lamp *softbox, int index)
{
    g_autofree char *name = g_strdup_printf("softbox %d", index);
    mb_geometry panel =
        mb_export_geometry(glb, mb_panel_mesh(softbox->across.xyz * softbox->across.w,
                                              softbox->up.xyz * softbox->up.w));
    int material = mb_glowing_material(glb, name, softbox->radiance.xyz);
    cJSON *node = mb_json_named(name);
    cJSON_AddNumberToObject(node, "mesh", mb_export_mesh(glb, name, panel, material));
    mb_json_add_floats(node, "translation", &softbox->center, 3);
    return node;
}

// A sun that lights the middle of the machine as the softbox does, for viewers in which a glowing
// surface lights nothing.
static cJSON *sun_node(cJSON *lights, const Lamp *softbox, int index, mb_vec3 middle)
{
    g_autofree char *name = g_strdup_printf("sun %d", index);
    mb_vec3 toward = softbox->center.xyz - middle;
    float solid_angle = 4 * softbox->across.w * softbox->up.w / mb_dot(toward, toward);
    float brightest = __builtin_reduce_max(softbox->radiance.xyz);
    mb_vec3 color = softbox->radiance.xyz / brightest;
    cJSON *light = mb_json_named(name);
    cJSON_AddStringToObject(light, "type", "directional");
    cJSON_AddNumberToObject(light, "intensity", brightest * solid_angle);
    mb_json_add_floats(light, "color", &color, 3);
    cJSON_AddItemToArray(lights, light);

    cJSON *node = mb_json_named(name);
    mb_quat rotation = mb_looking_from(atan2f(toward.x, toward.z), asinf(mb_normalize(toward).y));
    mb_json_add_floats(node, "translation", &softbox->center, 3);
    mb_json_add_floats(node, "rotation", &rotation, 4);
    cJSON_AddNumberToObject(mb_json_extend(node, MB_PUNCTUAL_LIGHTS), "light", index);
    return node;
}

// glTF has no place for either. The sky is a panorama from the bottom up, whose middle faces +x and
// whose right half is toward +z. The tone curve is the radiance that shows as each sRGB step.
static void add_sky_and_tone(cJSON *extras, const Studio *studio)
{
    cJSON *sky = cJSON_AddArrayToObject(extras, "sky");
    for (int y = 0; y < SKY_ROWS; y++) {
        cJSON *row = cJSON_CreateArray();
        for (int x = 0; x < 2 * SKY_ROWS; x++) {
            mb_vec3 back = mb_sphere_point((x + 0.5f) / (2 * SKY_ROWS), (y + 0.5f) / SKY_ROWS);
            mb_vec3 radiance = mb_sky_radiance(studio, -back.xzy);
            cJSON_AddItemToArray(row, cJSON_CreateFloatArray((const float *)&radiance, 3));
        }
        cJSON_AddItemToArray(sky, row);
    }
    float tone[UINT8_MAX + 1];
    for (int step = 0; step <= UINT8_MAX; step++)
        tone[step] = mb_tone_unmap(mb_srgb_to_linear((float)step / UINT8_MAX));
    mb_json_add_floats(extras, "tone", tone, MB_COUNT(tone));
}

void mb_export_lights(mb_export_scene *scene, cJSON *film, cJSON *top_level)
{
    const mb_landmark *landmark = mb_recording_landmark(scene->recording, "machine");
    mb_bounds machine = landmark ? landmark->bounds : (mb_bounds){-1, 1};
    Studio studio = mb_light_studio(machine);
    cJSON *lights = cJSON_AddArrayToObject(mb_json_extend(top_level, MB_PUNCTUAL_LIGHTS), "lights");
    cJSON *children = NULL, *group = mb_export_group("lights", &children);
    for (int i = 0; i < MB_COUNT(studio.softboxes); i++) {
        const Lamp *softbox = &studio.softboxes[i];
        mb_export_child(&scene->glb, children, panel_node(&scene->glb, softbox, i));
        mb_export_child(&scene->glb, children,
                        sun_node(lights, softbox, i, (machine.low + machine.high) / 2));
    }
    mb_export_close_group(&scene->glb, cJSON_GetObjectItem(film, "nodes"), group);
    add_sky_and_tone(cJSON_AddObjectToObject(film, "extras"), &studio);
}
