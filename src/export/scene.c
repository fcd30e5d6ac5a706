#include "export/scene.h"

mb_geometry mb_export_geometry(mb_glb *glb, mb_mesh mesh)
{
    int vertices = (int)mesh.positions->len;
    mb_geometry geometry = {.indices = -1};
    if (mesh.indices->len > 0) {
        geometry.positions =
            mb_glb_add_accessor(glb, MB_GLB_POSITIONS, mesh.positions->data, vertices);
        geometry.normals = mb_glb_add_accessor(glb, MB_GLB_NORMALS, mesh.normals->data, vertices);
        geometry.uvs = mb_glb_add_accessor(glb, MB_GLB_UVS, mesh.uvs->data, vertices);
        geometry.indices =
            mb_glb_add_accessor(glb, MB_GLB_INDICES, mesh.indices->data, (int)mesh.indices->len);
    }
    mb_mesh_clear(&mesh);
    return geometry;
}

int mb_export_mesh(mb_glb *glb, const char *name, mb_geometry geometry, int material)
{
    cJSON *attributes = mb_json_number("POSITION", geometry.positions);
    cJSON_AddNumberToObject(attributes, "NORMAL", geometry.normals);
    cJSON_AddNumberToObject(attributes, "TEXCOORD_0", geometry.uvs);
    cJSON *primitive = mb_json_number("indices", geometry.indices);
    cJSON_AddItemToObject(primitive, "attributes", attributes);
    cJSON_AddNumberToObject(primitive, "material", material);
    cJSON *mesh = mb_json_named(name);
    cJSON_AddItemToArray(cJSON_AddArrayToObject(mesh, "primitives"), primitive);
    return mb_glb_add(glb, MB_GLB_MESHES, mesh);
}

void mb_export_child(mb_glb *glb, cJSON *children, cJSON *node)
{
    cJSON_AddItemToArray(children, cJSON_CreateNumber(mb_glb_add(glb, MB_GLB_NODES, node)));
}

cJSON *mb_export_group(const char *name, cJSON **children)
{
    cJSON *group = mb_json_named(name);
    *children = cJSON_AddArrayToObject(group, "children");
    return group;
}

void mb_export_close_group(mb_glb *glb, cJSON *siblings, cJSON *group)
{
    if (cJSON_GetObjectItem(group, "children")->child)
        mb_export_child(glb, siblings, group);
    else
        cJSON_Delete(group);
}
