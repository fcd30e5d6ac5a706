// What the parts of the glTF export share.
#pragma once

#include "base/progress.h"
#include "export/glb.h"
#include "export/mesh.h"
#include "render/camera.h"

typedef struct {
    mb_glb glb;
    const mb_recording *recording;
    double from, to; // simulation times; the animation's own starts at 0
    mb_progress progress;
} mb_export_scene;

// A mesh's accessors, which meshes of any material can share.
typedef struct {
    int positions, normals, uvs, indices;
} mb_geometry;

// Clears the mesh. Of one with no area, `indices` is -1.
mb_geometry mb_export_geometry(mb_glb *glb, mb_mesh mesh);
int mb_export_mesh(mb_glb *glb, const char *name, mb_geometry geometry, int material);

// Adds the node, which it takes, to the file and to its parent's children.
void mb_export_child(mb_glb *glb, cJSON *children, cJSON *node);
// A named node, with an empty list of children.
cJSON *mb_export_group(const char *name, cJSON **children);
// The format forbids an empty list, so a group without children is dropped.
void mb_export_close_group(mb_glb *glb, cJSON *siblings, cJSON *group);

// Cameras and lights look along their own -z.
static inline mb_quat mb_looking_from(float yaw, float pitch)
{
    return mb_quat_mul(mb_quat_about(MB_Y, yaw), mb_quat_about(MB_X, -pitch));
}

// Each adds its nodes to the scene's roots.
void mb_export_parts(mb_export_scene *scene, cJSON *roots);
void mb_export_marbles(mb_export_scene *scene, cJSON *roots);
void mb_export_camera(mb_export_scene *scene, const mb_camera *camera, cJSON *roots);
// `film` is glTF's scene, and the lights are also listed at the top level of the file.
void mb_export_lights(mb_export_scene *scene, cJSON *film, cJSON *top_level);
