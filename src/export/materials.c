#include "export/materials.h"

#include "export/mesh.h"
#include "picture/libvips.h"
#include "render/swatches.h"

// What one surface of coated glass reflects, over the angles at which it is usually seen.
static const float glass_reflectance = 0.02f;
// Of the 4% that glTF's non-metals reflect head on. All of it would turn dark wood grey.
static const mb_vec3 matte_specular = 0.1f;
static const float finest_grain = 0.004f; // m a texel

enum {
    SWIRL_WIDTH = 96,
    MAX_GRAIN_SIDE = 2048,
};

// glTF squares its roughness to get the GGX alpha.
static cJSON *surface(const char *name, mb_vec3 color, float opacity, bool metal, float alpha)
{
    cJSON *material = mb_json_named(name);
    cJSON *model = cJSON_AddObjectToObject(material, "pbrMetallicRoughness");
    const float base[] = {color.x, color.y, color.z, opacity};
    mb_json_add_floats(model, "baseColorFactor", base, 4);
    cJSON_AddNumberToObject(model, "metallicFactor", metal);
    cJSON_AddNumberToObject(model, "roughnessFactor", sqrtf(alpha));
    return material;
}

static void paint(mb_glb *glb, cJSON *material, const mb_color *texels, int width, int height)
{
    mb_vips_start();
    g_autoptr(mb_image) image = vips_image_new_from_memory(texels, sizeof *texels * width * height,
                                                           width, height, 3, VIPS_FORMAT_UCHAR);
    g_autofree void *png = NULL;
    size_t size = 0;
    if (!image || vips_pngsave_buffer(image, &png, &size, "compression", 2, "filter",
                                      VIPS_FOREIGN_PNG_FILTER_UP, "strip", TRUE, NULL)) {
        g_autofree char *cause = mb_vips_take_error();
        mb_set_error(&glb->failure, MB_FAILED, "cannot encode a texture: %s", cause);
    }
    cJSON *source = mb_json_number("bufferView", mb_glb_add_view(glb, png, size));
    cJSON_AddStringToObject(source, "mimeType", "image/png");
    cJSON *texture = mb_json_number("source", mb_glb_add(glb, MB_GLB_IMAGES, source));
    cJSON_AddItemToObject(cJSON_GetObjectItem(material, "pbrMetallicRoughness"), "baseColorTexture",
                          mb_json_number("index", mb_glb_add(glb, MB_GLB_TEXTURES, texture)));
}

// The middle of a texel, from 0 to 1.
static float middle(int texel, int count)
{
    return ((float)texel + 0.5f) / (float)count;
}

static void paint_grain(mb_glb *glb, cJSON *material, const mb_part *box, int index)
{
    mb_vec3 size = 2 * box->half_size, local = box->half_size;
    int u = mb_box_axis(size, 0), v = mb_box_axis(size, 1);
    float texel = mb_max(finest_grain, __builtin_reduce_max(size) / MAX_GRAIN_SIDE);
    int width = MAX((int)(size[u] / texel), 1), height = MAX((int)(size[v] / texel), 1);
    mb_color *texels = g_new(mb_color, (size_t)width * height);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            local[u] = (middle(x, width) - 0.5f) * size[u];
            local[v] = (middle(y, height) - 0.5f) * size[v];
            texels[y * width + x] = mb_linear_to_color(mb_wood_albedo(box, index, local, texel));
        }
    paint(glb, material, texels, width, height);
    g_free(texels);
}

bool mb_has_grain(const mb_part *part)
{
    return part->shape == MB_BOX && mb_material_look(part->material).finish == FINISH_WOOD;
}

int mb_part_material(mb_glb *glb, const mb_part *part, int index)
{
    mb_look look = mb_material_look(part->material);
    const char *name = mb_material_name(part->material);
    if (look.finish == FINISH_GLASS) {
        // A faint mirror. Refracting glass would leave all behind it to be lit by caustics alone.
        cJSON *glass = surface(name, 1, glass_reflectance, true, look.roughness);
        cJSON_AddStringToObject(glass, "alphaMode", "BLEND");
        return mb_glb_add(glb, MB_GLB_MATERIALS, glass);
    }
    bool metal = look.finish == FINISH_METAL;
    cJSON *material = surface(name, mb_has_grain(part) ? 1 : look.color, 1, metal, look.roughness);
    if (!metal)
        mb_json_add_floats(mb_json_extend(material, MB_SPECULAR), "specularColorFactor",
                           &matte_specular, 3);
    if (mb_has_grain(part))
        paint_grain(glb, material, part, index);
    return mb_glb_add(glb, MB_GLB_MATERIALS, material);
}

// The shell magnifies the core to nearly the whole marble, so one glossy surface stands for both.
int mb_marble_material(mb_glb *glb, const char *name, mb_color color, int pattern)
{
    mb_color texels[SWIRL_WIDTH / 2][SWIRL_WIDTH];
    for (int y = 0; y < SWIRL_WIDTH / 2; y++)
        for (int x = 0; x < SWIRL_WIDTH; x++) {
            mb_vec3 normal = mb_sphere_point(middle(x, SWIRL_WIDTH), middle(y, SWIRL_WIDTH / 2));
            texels[y][x] = mb_linear_to_color(mb_core_albedo(color, pattern, normal));
        }
    cJSON *material = surface(name, 1, 1, false, 0);
    paint(glb, material, texels[0], SWIRL_WIDTH, SWIRL_WIDTH / 2);
    return mb_glb_add(glb, MB_GLB_MATERIALS, material);
}

int mb_glowing_material(mb_glb *glb, const char *name, mb_vec3 radiance)
{
    cJSON *material = surface(name, 0, 1, false, 1);
    float strength = mb_max(__builtin_reduce_max(radiance), 1);
    mb_vec3 color = radiance / strength;
    mb_json_add_floats(material, "emissiveFactor", &color, 3);
    cJSON_AddNumberToObject(mb_json_extend(material, MB_EMISSIVE_STRENGTH), "emissiveStrength",
                            strength);
    return mb_glb_add(glb, MB_GLB_MATERIALS, material);
}
