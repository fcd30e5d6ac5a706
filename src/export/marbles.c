// A node for each marble, with the recording's own keys.
#include "export/animation.h"
#include "export/materials.h"

enum {
    PATTERNS = 4 // swirls of each colour
};

static mb_quat value_at(const mb_export_scene *scene, mb_track_kind kind, int marble, double time)
{
    mb_pose pose = mb_recording_marble(scene->recording, marble, time);
    return kind == MB_ROTATIONS ? pose.rotation
                                : (mb_quat){pose.position.x, pose.position.y, pose.position.z, 0};
}

static void follow(mb_export_scene *scene, cJSON *node, mb_track_kind kind, int marble)
{
    mb_keyframes keys =
        mb_start_keyframes(scene, node, kind == MB_ROTATIONS ? MB_COARSE_ROTATION : MB_TRANSLATION,
                           value_at(scene, kind, marble, scene->from));
    mb_recording_visit_keys(scene->recording, kind, marble, scene->from, scene->to, mb_add_keyframe,
                            &keys);
    mb_add_keyframe(&keys, scene->to, value_at(scene, kind, marble, scene->to));
    mb_finish_keyframes(scene, &keys);
}

static int add_mesh(mb_glb *glb, mb_geometry sphere, mb_color color, int pattern)
{
    g_autofree char *name = g_strdup_printf("marble #%02x%02x%02x", color.r, color.g, color.b);
    return mb_export_mesh(glb, name, sphere, mb_marble_material(glb, name, color, pattern));
}

void mb_export_marbles(mb_export_scene *scene, cJSON *roots)
{
    const mb_cast *cast = mb_recording_cast(scene->recording);
    mb_geometry sphere = mb_export_geometry(&scene->glb, mb_sphere_mesh(cast->marble_radius));
    int meshes[MB_MAX_COLORS][PATTERNS], seen[MB_MAX_COLORS] = {0};
    cJSON *children = NULL, *group = mb_export_group("marbles", &children);
    for (int i = 0; i < cast->marble_count; i++) {
        int color = cast->marble_colors[i], *mesh = &meshes[color][seen[color] % PATTERNS];
        if (seen[color]++ < PATTERNS)
            *mesh = add_mesh(&scene->glb, sphere, cast->palette.colors[color], i);
        g_autofree char *name = g_strdup_printf("marble %d", i);
        cJSON *node = mb_json_named(name);
        cJSON_AddNumberToObject(node, "mesh", *mesh);
        follow(scene, node, MB_POSITIONS, i);
        follow(scene, node, MB_ROTATIONS, i);
        mb_report_progress(scene->progress, "exporting", (i + 1.0) / cast->marble_count);
        mb_export_child(&scene->glb, children, node);
    }
    mb_export_close_group(&scene->glb, roots, group);
}
