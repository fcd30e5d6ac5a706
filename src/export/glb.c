#include "export/glb.h"

#include <errno.h>
#include <stdio.h>

#include "base/vec.h"

// glTF takes these numbers from OpenGL.
enum {
    SHORT = 5122,
    UNSIGNED_SHORT = 5123,
    FLOAT = 5126,
    ARRAY_BUFFER = 34962,
    ELEMENT_ARRAY_BUFFER = 34963,
};

enum {
    HEADERS = 12 + 8 + 8 // bytes, of the file and its two chunks
};

static const struct {
    const char *type;
    int width, component, target;
    bool bounded; // the format demands its range
} layouts[] = {
    [MB_GLB_INDICES] = {"SCALAR", 1, UNSIGNED_SHORT, ELEMENT_ARRAY_BUFFER, false},
    [MB_GLB_POSITIONS] = {"VEC3", 3, FLOAT, ARRAY_BUFFER, true},
    [MB_GLB_NORMALS] = {"VEC3", 3, FLOAT, ARRAY_BUFFER, false},
    [MB_GLB_UVS] = {"VEC2", 2, FLOAT, ARRAY_BUFFER, false},
    [MB_GLB_TIMES] = {"SCALAR", 1, FLOAT, 0, true},
    [MB_GLB_VECTOR_KEYS] = {"VEC3", 3, FLOAT, 0, false},
    [MB_GLB_TURN_KEYS] = {"VEC4", 4, FLOAT, 0, false},
    [MB_GLB_SPIN_KEYS] = {"VEC4", 4, SHORT, 0, false},
};

static const char *const list_names[MB_GLB_LISTS] = {
    "nodes",   "meshes",    "materials",   "textures", "images",
    "cameras", "accessors", "bufferViews", "channels", "samplers"};

void mb_glb_init(mb_glb *glb)
{
    *glb = (mb_glb){.binary = g_string_new(NULL)};
    for (int i = 0; i < MB_GLB_LISTS; i++)
        glb->lists[i] = g_string_new(NULL);
}

void mb_glb_clear(mb_glb *glb)
{
    g_string_free(glb->binary, true);
    for (int i = 0; i < MB_GLB_LISTS; i++)
        g_string_free(glb->lists[i], true);
}

static void print_item(mb_glb *glb, GString *text, cJSON *item)
{
    char *printed = cJSON_PrintUnformatted(item);
    if (printed)
        g_string_append(text, printed);
    else
        (void)mb_out_of_memory(&glb->failure);
    cJSON_free(printed);
    cJSON_Delete(item);
}

int mb_glb_add(mb_glb *glb, mb_glb_list list, cJSON *item)
{
    if (glb->counts[list] > 0)
        g_string_append_c(glb->lists[list], ',');
    print_item(glb, glb->lists[list], item);
    return glb->counts[list]++;
}

static void pad(GString *chunk, char filler)
{
    while (chunk->len % 4 != 0)
        g_string_append_c(chunk, filler);
}

static bool fits(mb_glb *glb, size_t more)
{
    const size_t limit = UINT32_MAX - HEADERS;
    if (glb->binary->len + more > limit)
        mb_set_error(&glb->failure, MB_BAD_INPUT,
                     "a glTF file holds 4 GB, and this needs more; export a shorter range");
    return glb->failure.status == MB_OK;
}

static int add_view(mb_glb *glb, const void *bytes, size_t size, int target)
{
    cJSON *view = mb_json_number("buffer", 0);
    cJSON_AddNumberToObject(view, "byteOffset", (double)glb->binary->len);
    cJSON_AddNumberToObject(view, "byteLength", (double)size);
    if (target)
        cJSON_AddNumberToObject(view, "target", target);
    if (fits(glb, size))
        g_string_append_len(glb->binary, bytes, (gssize)size);
    pad(glb->binary, 0);
    return mb_glb_add(glb, MB_GLB_VIEWS, view);
}

int mb_glb_add_view(mb_glb *glb, const void *bytes, size_t size)
{
    return add_view(glb, bytes, size, 0);
}

static void add_range(cJSON *accessor, const float *numbers, int count, int width)
{
    mb_vec3 low = INFINITY, high = -INFINITY;
    for (int i = 0; i < count; i++)
        for (int axis = 0; axis < width; axis++, numbers++) {
            low[axis] = mb_min(low[axis], *numbers);
            high[axis] = mb_max(high[axis], *numbers);
        }
    mb_json_add_floats(accessor, "min", &low, width);
    mb_json_add_floats(accessor, "max", &high, width);
}

int mb_glb_add_accessor(mb_glb *glb, mb_glb_data kind, const void *data, int count)
{
    int width = layouts[kind].width, component = layouts[kind].component;
    size_t size = (size_t)count * width * (component == FLOAT ? sizeof(float) : sizeof(int16_t));
    cJSON *accessor = mb_json_number("bufferView", add_view(glb, data, size, layouts[kind].target));
    cJSON_AddNumberToObject(accessor, "componentType", component);
    cJSON_AddNumberToObject(accessor, "count", count);
    cJSON_AddStringToObject(accessor, "type", layouts[kind].type);
    if (component == SHORT)
        cJSON_AddTrueToObject(accessor, "normalized");
    if (layouts[kind].bounded)
        add_range(accessor, data, count, width);
    return mb_glb_add(glb, MB_GLB_ACCESSORS, accessor);
}

// The format forbids an empty list.
static void add_lists(const mb_glb *glb, cJSON *object, mb_glb_list first, mb_glb_list end)
{
    for (mb_glb_list list = first; list < end; list++) {
        g_autofree char *text = g_strconcat("[", glb->lists[list]->str, "]", NULL);
        if (glb->counts[list] > 0)
            cJSON_AddRawToObject(object, list_names[list], text);
    }
}

static GString *print_json(mb_glb *glb, cJSON *root)
{
    add_lists(glb, root, 0, MB_GLB_CHANNELS);
    if (glb->counts[MB_GLB_CHANNELS] > 0) {
        cJSON *animation = mb_json_named("run");
        add_lists(glb, animation, MB_GLB_CHANNELS, MB_GLB_LISTS);
        cJSON_AddItemToArray(cJSON_AddArrayToObject(root, "animations"), animation);
    }
    cJSON_AddItemToArray(cJSON_AddArrayToObject(root, "buffers"),
                         mb_json_number("byteLength", (double)glb->binary->len));
    GString *json = g_string_new(NULL);
    print_item(glb, json, root);
    pad(json, ' ');
    return json;
}

static bool write_chunk(FILE *file, const char type[4], const GString *chunk)
{
    uint32_t length = (uint32_t)chunk->len;
    return fwrite(&length, 4, 1, file) && fwrite(type, 4, 1, file) &&
           fwrite(chunk->str, chunk->len, 1, file);
}

bool mb_glb_write(mb_glb *glb, cJSON *rest, const char *path, mb_error *error)
{
    _Static_assert(G_BYTE_ORDER == G_LITTLE_ENDIAN, "numbers are written as they are in memory");
    g_autoptr(GString) json = print_json(glb, rest);
    if (!fits(glb, json->len)) {
        *error = glb->failure;
        return false;
    }
    const uint32_t version_and_length[] = {2, (uint32_t)(HEADERS + json->len + glb->binary->len)};
    FILE *file = fopen(path, "wbe");
    bool written = file && fwrite("glTF", 4, 1, file) && fwrite(version_and_length, 8, 1, file) &&
                   write_chunk(file, "JSON", json) && write_chunk(file, "BIN", glb->binary);
    if (file && fclose(file) != 0)
        written = false;
    return written || mb_fail(error, MB_FAILED, "cannot write %s: %s", path, g_strerror(errno));
}

cJSON *mb_json_named(const char *name)
{
    cJSON *object = cJSON_CreateObject();
    cJSON_AddStringToObject(object, "name", name);
    return object;
}

cJSON *mb_json_number(const char *key, double value)
{
    cJSON *object = cJSON_CreateObject();
    cJSON_AddNumberToObject(object, key, value);
    return object;
}

void mb_json_add_floats(cJSON *object, const char *key, const void *vector, int count)
{
    cJSON_AddItemToObject(object, key, cJSON_CreateFloatArray(vector, count));
}

cJSON *mb_json_extend(cJSON *object, const char *extension)
{
    cJSON *extensions = cJSON_GetObjectItem(object, "extensions");
    return cJSON_AddObjectToObject(
        extensions ? extensions : cJSON_AddObjectToObject(object, "extensions"), extension);
}
