// Reads a binary glTF file and plays its animation, as the specification says a viewer does.
#pragma once

#include <cJSON.h>
#include <stdbool.h>
#include <string.h>

#include "base/vec.h"
#include "scratch.h"

typedef struct {
    char *bytes;
    const char *binary;
    cJSON *json;
} glb;

#define member cJSON_GetObjectItem

static inline int whole(const cJSON *object, const char *key)
{
    assert_true(cJSON_IsNumber(member(object, key)));
    return member(object, key)->valueint;
}

// The item of a top-level list that the object's `key` names.
static inline const cJSON *follow(const glb *file, const cJSON *object, const char *key,
                                  const char *list)
{
    const cJSON *item = cJSON_GetArrayItem(member(file->json, list), whole(object, key));
    assert_non_null(item);
    return item;
}

static inline glb open_glb(const char *path)
{
    glb file = {0};
    gsize size = 0;
    assert_true(g_file_get_contents(path, &file.bytes, &size, NULL));
    const uint32_t *words = (const uint32_t *)file.bytes;
    assert_memory_equal(words, "glTF\2\0\0\0", 8);
    assert_int_equal(words[2], size);
    assert_int_equal(words[3] % 4, 0);
    assert_memory_equal(&words[4], "JSON", 4);
    file.json = cJSON_ParseWithLength(file.bytes + 20, words[3]);
    assert_non_null(file.json);
    file.binary = file.bytes + 28 + words[3];
    assert_memory_equal(file.binary - 4, "BIN", 4);
    assert_int_equal(whole(member(file.json, "buffers")->child, "byteLength"),
                     file.bytes + size - file.binary);
    return file;
}

static inline void close_glb(glb *file)
{
    cJSON_Delete(file->json);
    g_free(file->bytes);
}

static inline mb_quat floats(const cJSON *list, mb_quat otherwise)
{
    for (int i = 0; i < cJSON_GetArraySize(list); i++)
        otherwise[i] = (float)cJSON_GetArrayItem(list, i)->valuedouble;
    return otherwise;
}

static inline mb_quat element(const glb *file, const cJSON *accessor, int index)
{
    const char *type = member(accessor, "type")->valuestring;
    int width = type[0] == 'S' ? 1 : type[3] - '0';
    const cJSON *view = follow(file, accessor, "bufferView", "bufferViews");
    const void *data = file->binary + whole(view, "byteOffset");
    mb_quat value = 0;
    for (int i = 0; i < width; i++)
        value[i] = cJSON_IsTrue(member(accessor, "normalized"))
                       ? ((const int16_t *)data)[index * width + i] / 32767.0f
                       : ((const float *)data)[index * width + i];
    return value;
}

static inline mb_quat slerp(mb_quat a, mb_quat b, float share)
{
    b *= mb_quat_dot(a, b) < 0 ? -1.0f : 1.0f;
    float angle = mb_max(acosf(mb_min(mb_quat_dot(a, b), 1)), 1e-3f);
    return mb_quat_normalize(a * sinf((1 - share) * angle) + b * sinf(share * angle));
}

static inline mb_quat play_sampler(const glb *file, const cJSON *sampler, bool turns, float time)
{
    const cJSON *input = follow(file, sampler, "input", "accessors");
    const cJSON *output = follow(file, sampler, "output", "accessors");
    int low = 0, high = whole(input, "count") - 1;
    assert_int_equal(whole(output, "count"), high + 1);
    if (time >= element(file, input, high).x)
        return element(file, output, high);
    while (high - low > 1)
        *(element(file, input, (low + high) / 2).x <= time ? &low : &high) = (low + high) / 2;
    float from = element(file, input, low).x, to = element(file, input, high).x;
    assert_true(from >= 0 && from < to);
    float share = member(sampler, "interpolation") ? 0 : mb_max((time - from) / (to - from), 0);
    mb_quat a = element(file, output, low), b = element(file, output, high);
    return turns ? slerp(a, b, share) : a + (b - a) * share;
}

static inline const cJSON *node_at(const glb *file, int node)
{
    return cJSON_GetArrayItem(member(file->json, "nodes"), node);
}

static inline mb_quat property(const glb *file, int node, const char *path, double time)
{
    const cJSON *animation = cJSON_GetArrayItem(member(file->json, "animations"), 0);
    const cJSON *channels = member(animation, "channels"), *channel = NULL;
    cJSON_ArrayForEach(channel, channels)
    {
        const cJSON *target = member(channel, "target");
        if (whole(target, "node") == node && !strcmp(member(target, "path")->valuestring, path))
            return play_sampler(
                file, cJSON_GetArrayItem(member(animation, "samplers"), whole(channel, "sampler")),
                path[0] == 'r', (float)time);
    }
    return floats(member(node_at(file, node), path), path[0] == 's' ? 1 : MB_NO_ROTATION);
}

static inline int parent_of(const glb *file, int node)
{
    for (int parent = 0; node_at(file, parent); parent++) {
        const cJSON *children = member(node_at(file, parent), "children"), *child = NULL;
        cJSON_ArrayForEach(child, children) if (child->valueint == node) return parent;
    }
    return -1;
}

static inline mb_pose world_pose(const glb *file, int node, double time)
{
    mb_pose pose = {0, MB_NO_ROTATION};
    for (; node >= 0; node = parent_of(file, node)) {
        mb_pose own = {property(file, node, "translation", time).xyz,
                       property(file, node, "rotation", time)};
        pose = (mb_pose){mb_to_world(own, pose.position), mb_quat_mul(own.rotation, pose.rotation)};
    }
    return pose;
}

// The first from `start` on, or -1.
static inline int find_node(const glb *file, const char *name, int start)
{
    for (int node = start; node_at(file, node); node++)
        if (!strcmp(member(node_at(file, node), "name")->valuestring, name))
            return node;
    return -1;
}

static inline const cJSON *material_of(const glb *file, int node)
{
    const cJSON *mesh = follow(file, node_at(file, node), "mesh", "meshes");
    return follow(file, member(mesh, "primitives")->child, "material", "materials");
}
