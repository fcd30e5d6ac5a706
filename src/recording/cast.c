#include "recording/cast.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_COUNT = 1 << 20, // of marbles, parts, drives, LEDs, landmarks or steps a second
    // Bytes in the file.
    PART_SIZE = 29 * 4,
    LANDMARK_SIZE = 32 + 6 * 4,
};

// Of any length in metres, angle or gear: what is computed from them then stays finite.
static const float max_magnitude = 1e4f;
static const float least_marble_radius = 1e-4f; // m

// Each field is listed once, for both directions: a transfer writes the value that it is given, or
// ignores it and reads one, and returns the value either way.
typedef struct {
    mb_writer *writer; // NULL when reading
    mb_reader *reader;
    bool invalid; // a value was out of range
} transfer;

static int transfer_int(transfer *io, int value, int low, int high)
{
    if (io->writer)
        mb_put_u32(io->writer, (uint32_t)value);
    else
        value = (int)mb_get_u32(io->reader);
    if (value >= low && value <= high)
        return value;
    io->invalid = true;
    return low;
}

static float transfer_float(transfer *io, float value)
{
    if (io->writer)
        mb_put_float(io->writer, value);
    else
        value = mb_get_float(io->reader);
    io->invalid |= !(fabsf(value) <= max_magnitude);
    return value;
}

static bool is_unit(float squared_length)
{
    return fabsf(squared_length - 1) < 1e-3f;
}

static mb_vec3 transfer_vec3(transfer *io, mb_vec3 value)
{
    for (int i = 0; i < 3; i++)
        value[i] = transfer_float(io, value[i]);
    return value;
}

// An index that counts only where it is `used`.
static int transfer_index(transfer *io, bool used, int index, int count)
{
    return used ? transfer_int(io, index, 0, count - 1) : transfer_int(io, 0, 0, 0);
}

static mb_motion transfer_motion(transfer *io, mb_motion motion, int drive_count)
{
    motion.kind = (mb_motion_kind)transfer_int(io, (int)motion.kind, MB_FIXED, MB_BELT);
    motion.drive = transfer_index(io, motion.kind != MB_FIXED, motion.drive, drive_count);
    motion.gear = transfer_float(io, motion.gear);
    motion.axis = transfer_vec3(io, motion.axis);
    motion.pivot = transfer_vec3(io, motion.pivot);
    io->invalid |= motion.kind == MB_SPIN && !is_unit(mb_dot(motion.axis, motion.axis));
    return motion;
}

static mb_part transfer_part(transfer *io, mb_part part, const mb_cast *cast)
{
    part.shape = (mb_shape)transfer_int(io, (int)part.shape, MB_BOX, MB_ELBOW);
    part.material = (mb_material)transfer_int(io, (int)part.material, 0, MB_MATERIAL_COUNT - 1);
    part.led = transfer_index(io, part.material == MB_LED, part.led, cast->led_count);
    part.trim = transfer_int(io, part.trim, false, true);
    part.pose.position = transfer_vec3(io, part.pose.position);
    part.pose.rotation.xyz = transfer_vec3(io, part.pose.rotation.xyz);
    part.pose.rotation.w = transfer_float(io, part.pose.rotation.w);
    io->invalid |= !is_unit(mb_quat_dot(part.pose.rotation, part.pose.rotation));
    part.motion = transfer_motion(io, part.motion, cast->drive_count);
    part.half_size = transfer_vec3(io, part.half_size);
    float *sizes[] = {&part.radius,    &part.half_length, &part.wall,
                      &part.half_slot, &part.bend_radius, &part.half_bend};
    for (int i = 0; i < MB_COUNT(sizes); i++)
        *sizes[i] = transfer_float(io, *sizes[i]);
    return part;
}

static mb_landmark transfer_landmark(transfer *io, mb_landmark landmark)
{
    char name[sizeof landmark.name] = {0};
    memcpy(name, landmark.name, strnlen(landmark.name, sizeof name));
    if (io->writer)
        mb_put_bytes(io->writer, name, sizeof name);
    else
        mb_get_bytes(io->reader, name, sizeof name);
    io->invalid |= name[sizeof name - 1] != 0;
    memcpy(landmark.name, name, sizeof name);
    landmark.bounds.low = transfer_vec3(io, landmark.bounds.low);
    landmark.bounds.high = transfer_vec3(io, landmark.bounds.high);
    return landmark;
}

static void transfer_counts(transfer *io, mb_cast *cast)
{
    cast->step_rate = transfer_int(io, cast->step_rate, 1, MAX_COUNT);
    cast->marble_radius = transfer_float(io, cast->marble_radius);
    io->invalid |= cast->marble_radius < least_marble_radius;
    int *counts[] = {&cast->marble_count, &cast->part_count, &cast->drive_count, &cast->led_count,
                     &cast->landmark_count};
    for (int i = 0; i < MB_COUNT(counts); i++)
        *counts[i] = transfer_int(io, *counts[i], 0, MAX_COUNT);
    cast->painted = transfer_int(io, cast->painted, false, true);
}

static void transfer_palette(transfer *io, mb_cast *cast)
{
    mb_palette *palette = &cast->palette;
    transfer_int(io, cast->marble_count, cast->marble_count, cast->marble_count);
    palette->count = transfer_int(io, palette->count, 0, MB_MAX_COLORS);
    for (int i = 0; i < palette->count; i++) {
        mb_color *color = &palette->colors[i];
        int rgb = transfer_int(io, color->r << 16 | color->g << 8 | color->b, 0, 0xffffff);
        *color = (mb_color){(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb};
    }
}

static bool save(const transfer *io, mb_chain *chain, mb_container_kind kind, mb_error *error)
{
    if (!io->invalid)
        return mb_container_save(chain, kind, io->writer, error);
    free(io->writer->items);
    return mb_fail(error, MB_FAILED,
                   "cannot record a machine with a size, a colour, a drive or an LED that is out "
                   "of range");
}

bool mb_cast_save_colors(const mb_cast *cast, mb_chain *chain, mb_error *error)
{
    mb_cast copy = *cast;
    transfer io = {.writer = &(mb_writer){0}};
    transfer_palette(&io, &copy);
    for (int i = 0; i < copy.marble_count; i++)
        transfer_index(&io, true, copy.marble_colors[i], copy.palette.count);
    return save(&io, chain, MB_COLORS_FILE, error);
}

bool mb_cast_save_scene(const mb_cast *cast, mb_chain *chain, mb_error *error)
{
    mb_cast copy = *cast;
    transfer io = {.writer = &(mb_writer){0}};
    transfer_counts(&io, &copy);
    for (int i = 0; i < copy.part_count; i++)
        transfer_part(&io, copy.parts[i], &copy);
    for (int i = 0; i < copy.landmark_count; i++)
        transfer_landmark(&io, copy.landmarks[i]);
    return save(&io, chain, MB_SCENE_FILE, error);
}

static bool read_scene(mb_cast *cast, mb_container *file, mb_error *error)
{
    transfer io = {.reader = &file->reader};
    transfer_counts(&io, cast);
    if (!mb_reader_holds(io.reader,
                         cast->part_count * PART_SIZE + cast->landmark_count * LANDMARK_SIZE))
        return mb_container_check(file, error);
    mb_part *parts = calloc((size_t)cast->part_count + 1, sizeof *parts);
    mb_landmark *landmarks = calloc((size_t)cast->landmark_count + 1, sizeof *landmarks);
    cast->parts = parts;
    cast->landmarks = landmarks;
    if (!parts || !landmarks)
        return mb_out_of_memory(error);
    for (int i = 0; i < cast->part_count; i++)
        parts[i] = transfer_part(&io, parts[i], cast);
    for (int i = 0; i < cast->landmark_count; i++)
        landmarks[i] = transfer_landmark(&io, landmarks[i]);
    file->reader.failed |= io.invalid;
    return mb_container_check(file, error);
}

static bool read_colors(mb_cast *cast, mb_container *file, mb_error *error)
{
    transfer io = {.reader = &file->reader};
    transfer_palette(&io, cast);
    if (!mb_reader_holds(io.reader, cast->marble_count * (int)sizeof(uint32_t)))
        return mb_container_check(file, error);
    uint8_t *colors = malloc((size_t)cast->marble_count + 1);
    cast->marble_colors = colors;
    if (!colors)
        return mb_out_of_memory(error);
    for (int i = 0; i < cast->marble_count; i++)
        colors[i] = (uint8_t)transfer_index(&io, true, 0, cast->palette.count);
    file->reader.failed |= io.invalid;
    return mb_container_check(file, error);
}

bool mb_cast_load(mb_cast *cast, mb_chain *chain, mb_error *error)
{
    mb_container scene = {0};
    mb_container colors = {0};
    bool loaded = mb_container_load(&scene, chain, MB_SCENE_FILE, error) &&
                  read_scene(cast, &scene, error) &&
                  mb_container_load(&colors, chain, MB_COLORS_FILE, error) &&
                  read_colors(cast, &colors, error);
    mb_container_destroy(&scene);
    mb_container_destroy(&colors);
    return loaded;
}

void mb_cast_destroy(mb_cast *cast)
{
    free((void *)cast->marble_colors);
    free((void *)cast->parts);
    free((void *)cast->landmarks);
}
