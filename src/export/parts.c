// The machine. Parts that move together hang from one animated node, and equal ones share a mesh.
#include "export/animation.h"
#include "export/materials.h"

// Between keys of a crank or a wheel. A crank's parts then stray by 3% of their stroke's radius.
static const double max_turn = MB_PI / 6;

typedef struct {
    mb_export_scene *scene;
    const mb_cast *cast;
    // By a text that tells them apart. All but the geometries are indices.
    GHashTable *geometries, *materials, *meshes;
} builder;

typedef struct {
    const mb_recording *recording;
    mb_part frame; // at the motion's pivot
} carrier;

static mb_quat carrier_value(const void *context, double time)
{
    const carrier *self = context;
    double drive = mb_recording_drive(self->recording, self->frame.motion.drive, time);
    mb_part frame = self->frame;
    frame.motion.drive = 0;
    mb_pose pose = mb_part_pose(&frame, &drive);
    return frame.motion.kind == MB_SPIN ? pose.rotation : pose.position.xyzz;
}

static double carrier_next_key(const void *context, double time)
{
    const carrier *self = context;
    const mb_motion *motion = &self->frame.motion;
    double next = mb_recording_next_key(self->recording, MB_DRIVES, motion->drive, time);
    if (motion->kind == MB_SLIDE || isinf(next))
        return next;
    double turn = motion->gear * (mb_recording_drive(self->recording, motion->drive, next) -
                                  mb_recording_drive(self->recording, motion->drive, time));
    double step = 1.0 / mb_recording_cast(self->recording)->step_rate;
    return fmin(time + fmax((next - time) * max_turn / fabs(turn), step), next);
}

typedef struct {
    const mb_recording *recording;
    int led;
    mb_color color;
} lamp;

static int color_number(mb_color color)
{
    return color.r << 16 | color.g << 8 | color.b;
}

static mb_quat lamp_scale(const void *context, double time)
{
    const lamp *self = context;
    mb_color shown = mb_recording_led(self->recording, self->led, time);
    return color_number(shown) == color_number(self->color) ? 1 : 0;
}

static double lamp_next_key(const void *context, double time)
{
    const lamp *self = context;
    return mb_recording_next_key(self->recording, MB_LEDS, self->led, time);
}

// The value under a key, which it takes, or a new one of -1.
static int *remembered(GHashTable *table, char *key, size_t size)
{
    int *value = g_hash_table_lookup(table, key);
    if (value) {
        g_free(key);
        return value;
    }
    value = g_malloc0(size);
    *value = -1;
    g_hash_table_insert(table, key, value);
    return value;
}

static const mb_geometry *geometry_of(builder *self, const mb_part *part)
{
    const float sizes[] = {part->half_size.x, part->half_size.y, part->half_size.z,
                           part->radius,      part->half_length, part->wall,
                           part->half_slot,   part->bend_radius, part->half_bend};
    GString *key = g_string_new(NULL);
    g_string_printf(key, "%d", part->shape);
    for (int i = 0; i < MB_COUNT(sizes); i++)
        g_string_append_printf(key, " %.5f", sizes[i]);
    mb_geometry *geometry =
        (mb_geometry *)remembered(self->geometries, g_string_free(key, false), sizeof *geometry);
    if (geometry->positions < 0)
        *geometry = mb_export_geometry(&self->scene->glb, mb_part_mesh(part, BEVEL));
    return geometry;
}

// `color` matters only to an LED.
static int material_of(builder *self, const mb_part *part, mb_color color)
{
    int index = (int)(part - self->cast->parts);
    g_autofree char *name =
        part->material == MB_LED
            ? g_strdup_printf("led #%06x", color_number(color))
            : g_strdup_printf("%d %d", part->material, mb_has_grain(part) ? index : -1);
    int *material = remembered(self->materials, g_strdup(name), sizeof *material);
    if (*material < 0)
        *material = part->material == MB_LED
                        ? mb_glowing_material(&self->scene->glb, name, mb_led_radiance(color))
                        : mb_part_material(&self->scene->glb, part, index);
    return *material;
}

static cJSON *part_node(builder *self, const mb_part *part, mb_vec3 origin, mb_color color)
{
    g_autofree char *name = g_strdup_printf("part %td", part - self->cast->parts);
    cJSON *node = mb_json_named(name);
    mb_vec3 position = part->pose.position - origin;
    mb_quat rotation = mb_quat_normalize(part->pose.rotation);
    mb_json_add_floats(node, "translation", &position, 3);
    mb_json_add_floats(node, "rotation", &rotation, 4);
    const mb_geometry *geometry = geometry_of(self, part);
    if (geometry->indices < 0)
        return node;
    int material = material_of(self, part, color);
    int *mesh = remembered(self->meshes, g_strdup_printf("%d %d", geometry->indices, material),
                           sizeof *mesh);
    if (*mesh < 0)
        *mesh = mb_export_mesh(&self->scene->glb, mb_material_name(part->material), *geometry,
                               material);
    cJSON_AddNumberToObject(node, "mesh", *mesh);
    return node;
}

// glTF cannot animate a material, so an LED is a node for each colour, all but one shrunk away.
static void add_led(builder *self, const mb_part *part, mb_vec3 origin, cJSON *children)
{
    mb_export_scene *scene = self->scene;
    g_autoptr(GHashTable) added = g_hash_table_new_full(g_int_hash, g_int_equal, g_free, NULL);
    lamp light = {.recording = scene->recording, .led = part->led};
    double time = scene->from;
    while (time <= scene->to) {
        light.color = mb_recording_led(scene->recording, part->led, time);
        time = lamp_next_key(&light, time);
        if (!g_hash_table_add(added, g_memdup2(&(int){color_number(light.color)}, sizeof(int))))
            continue;
        cJSON *node = part_node(self, part, origin, light.color);
        mb_animate(scene, node, MB_HELD_SCALE, (mb_curve){lamp_scale, lamp_next_key, &light});
        mb_export_child(&scene->glb, children, node);
    }
}

// A belt's parts stay where they are.
static mb_motion motion_of(const mb_part *part)
{
    bool moves = part->motion.kind != MB_FIXED && part->motion.kind != MB_BELT;
    mb_motion motion = moves ? part->motion : (mb_motion){0};
    motion.pivot = motion.kind == MB_SPIN ? motion.pivot : 0;
    return motion;
}

static bool move_together(mb_motion a, mb_motion b)
{
    return a.kind == b.kind && a.drive == b.drive && a.gear == b.gear &&
           mb_length(a.axis - b.axis) + mb_length(a.pivot - b.pivot) == 0;
}

// Adds every part that moves as `first` does, and marks them as done.
static void add_assembly(builder *self, int first, bool *done, cJSON *siblings)
{
    mb_motion motion = motion_of(&self->cast->parts[first]);
    g_autofree char *name =
        motion.kind == MB_FIXED ? g_strdup("fixed") : g_strdup_printf("drive %d", motion.drive);
    cJSON *children = NULL, *group = mb_export_group(name, &children);
    for (int i = first; i < self->cast->part_count; i++) {
        const mb_part *part = &self->cast->parts[i];
        if (!move_together(motion_of(part), motion))
            continue;
        done[i] = true;
        if (part->material == MB_LED)
            add_led(self, part, motion.pivot, children);
        else
            mb_export_child(&self->scene->glb, children,
                            part_node(self, part, motion.pivot, (mb_color){0}));
    }
    carrier moving = {self->scene->recording,
                      {.pose = {motion.pivot, MB_NO_ROTATION}, .motion = motion}};
    if (motion.kind == MB_SPIN)
        mb_json_add_floats(group, "translation", &motion.pivot, 3);
    if (motion.kind != MB_FIXED)
        mb_animate(self->scene, group, motion.kind == MB_SPIN ? MB_ROTATION : MB_TRANSLATION,
                   (mb_curve){carrier_value, carrier_next_key, &moving});
    mb_export_child(&self->scene->glb, siblings, group);
}

static GHashTable *new_table(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

void mb_export_parts(mb_export_scene *scene, cJSON *roots)
{
    g_autoptr(GHashTable) geometries = new_table(), materials = new_table(), meshes = new_table();
    builder self = {scene, mb_recording_cast(scene->recording), geometries, materials, meshes};
    bool *done = g_new0(bool, self.cast->part_count);
    cJSON *children = NULL, *group = mb_export_group("machine", &children);
    for (int i = 0; i < self.cast->part_count; i++)
        if (!done[i])
            add_assembly(&self, i, done, children);
    mb_export_close_group(&scene->glb, roots, group);
    g_free(done);
}
