#include "export/gltf.h"

#include "export/scene.h"

static cJSON *top_level(void)
{
    static const char *const extensions[] = {MB_EMISSIVE_STRENGTH, MB_SPECULAR, MB_PUNCTUAL_LIGHTS};
    cJSON *top = mb_json_number("scene", 0), *asset = cJSON_AddObjectToObject(top, "asset");
    cJSON_AddStringToObject(asset, "version", "2.0");
    cJSON_AddStringToObject(asset, "generator", MB_GLTF_GENERATOR);
    cJSON_AddItemToObject(top, "extensionsUsed",
                          cJSON_CreateStringArray(extensions, MB_COUNT(extensions)));
    return top;
}

bool mb_export_gltf(const mb_recording *recording, const mb_camera *camera, double from, double to,
                    const char *path, mb_progress progress, mb_error *error)
{
    double duration = mb_recording_duration(recording), end = duration + camera->clock.hold;
    mb_export_scene scene = {.recording = recording,
                             .from = from < 0 ? 0 : from,
                             .to = to > end ? end : to,
                             .progress = progress};
    if (!(scene.from <= scene.to))
        return mb_fail(error, MB_BAD_INPUT,
                       "there is nothing to export from %g s to %g s: the recording lasts %g s, "
                       "and the film holds on its end for %g s",
                       from, to, duration, camera->clock.hold);
    mb_glb_init(&scene.glb);
    cJSON *top = top_level(), *film = mb_json_named("film");
    cJSON_AddItemToArray(cJSON_AddArrayToObject(top, "scenes"), film);
    cJSON *roots = cJSON_AddArrayToObject(film, "nodes");
    mb_export_camera(&scene, camera, roots);
    mb_export_lights(&scene, film, top);
    mb_export_parts(&scene, roots);
    mb_export_marbles(&scene, roots);
    bool written = mb_glb_write(&scene.glb, top, path, error);
    mb_glb_clear(&scene.glb);
    return written;
}
