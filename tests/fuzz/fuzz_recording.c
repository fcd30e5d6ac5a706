// An input is a recording's files end to end, each from its magic on. What follows a file's version
// is linked to the file before and compressed here, unless it is a zstd frame already, so mutations
// get past the checksums.
#include <zstd.h>

#include "base/array.h"
#include "fuzzing.h"
#include "recording/recording.h"

enum {
    HEADER_SIZE = 12,
    CHECKSUM_SIZE = 4,
    MUTATED_SIZE = 6,
};

static const char *const names[] = {"scene.bin", "colors.bin", "trajectory.bin", "kinematics.bin",
                                    "hits.bin"};

static void write_container(const char *name, const uint8_t *data, size_t size, uint8_t *checksum)
{
    if (size < HEADER_SIZE + 2 || memcmp(data + HEADER_SIZE, "\x28\xb5", 2) == 0) {
        write_fuzz_file(name, data, size);
        if (size >= CHECKSUM_SIZE)
            memcpy(checksum, data + size - CHECKSUM_SIZE, CHECKSUM_SIZE);
        return;
    }
    static ZSTD_CCtx *zstd;
    if (!zstd) {
        zstd = ZSTD_createCCtx();
        ZSTD_CCtx_setParameter(zstd, ZSTD_c_checksumFlag, 1);
        ZSTD_CCtx_setParameter(zstd, ZSTD_c_compressionLevel, -1);
    }
    size_t room = ZSTD_compressBound(size);
    g_autofree uint8_t *file = g_malloc(HEADER_SIZE + room);
    memcpy(file, data, HEADER_SIZE);
    g_autoptr(GByteArray) content = g_byte_array_new();
    g_byte_array_append(content, data + HEADER_SIZE, size - HEADER_SIZE);
    g_byte_array_append(content, checksum, CHECKSUM_SIZE);
    size =
        HEADER_SIZE + ZSTD_compress2(zstd, file + HEADER_SIZE, room, content->data, content->len);
    write_fuzz_file(name, file, size);
    memcpy(checksum, file + size - CHECKSUM_SIZE, CHECKSUM_SIZE);
}

static void require_finite(mb_vec3 vector)
{
    require(isfinite(mb_length(vector)));
}

static void require_pose(mb_pose pose)
{
    require_finite(pose.position);
    require(fabsf(mb_length(mb_rotate(pose.rotation, MB_X)) - 1) < 0.01f);
}

static void require_instant(const mb_recording *recording, double time, mb_instant *instant)
{
    const mb_cast *cast = mb_recording_cast(recording);
    mb_recording_sample_parts(recording, time, instant);
    for (int i = 0; i < cast->marble_count; i++) {
        require(cast->marble_colors[i] < cast->palette.count);
        require_pose(mb_recording_marble(recording, i, time));
        require(mb_recording_next_key(recording, MB_POSITIONS, i, time) > time);
    }
    for (int i = 0; i < cast->part_count; i++) {
        mb_pose pose = mb_part_pose(&cast->parts[i], instant->drives);
        require_pose(pose);
        mb_bounds bounds = mb_part_bounds(&cast->parts[i], pose);
        require_finite(bounds.high - bounds.low);
    }
}

static void require_key(void *last_time, double time, mb_quat value)
{
    require(time > *(double *)last_time && isfinite(value.w));
    require_finite(value.xyz);
    *(double *)last_time = time;
}

static void require_contacts(const mb_recording *recording, double duration)
{
    size_t count;
    const mb_hit *hits = mb_recording_hits(recording, &count);
    for (size_t i = 0; i < count; i++) {
        require(hits[i].time >= (i ? hits[i - 1].time : 0) && hits[i].time <= duration);
        require(hits[i].materials[1] < MB_MATERIAL_COUNT && isfinite(hits[i].speed));
        require_finite(hits[i].position);
    }
    const mb_rub *rubs = mb_recording_rubs(recording, &count);
    for (size_t i = 0; i < count; i++) {
        require(rubs[i].time <= duration && isfinite(rubs[i].load * rubs[i].speed));
        require_finite(rubs[i].position);
    }
}

static void use(const mb_recording *recording)
{
    const mb_cast *cast = mb_recording_cast(recording);
    accepted_inputs++;
    double duration = mb_recording_duration(recording);
    mb_error error;
    mb_instant instant;
    require_ok(mb_instant_create(&instant, cast, &error), error);
    for (int quarter = 0; quarter <= 4; quarter++)
        require_instant(recording, duration * quarter / 4, &instant);
    mb_instant_destroy(&instant);
    for (int i = 0; i < cast->marble_count; i++)
        for (mb_track_kind kind = MB_POSITIONS; kind <= MB_ROTATIONS; kind++)
            mb_recording_visit_keys(recording, kind, i, duration / 3, duration, require_key,
                                    &(double){0});
    require_contacts(recording, duration);
}

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed);

// Nearly any change of size breaks a count, so most mutations stay within a few bytes.
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed)
{
    if (seed % 4 == 0 || size < MUTATED_SIZE)
        return LLVMFuzzerMutate(data, size, most);
    LLVMFuzzerMutate(data + seed / 4 % (size - MUTATED_SIZE + 1), MUTATED_SIZE, MUTATED_SIZE);
    return size;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const uint8_t *end = data + size;
    uint8_t checksum[CHECKSUM_SIZE] = {0};
    for (int i = 0; i < MB_COUNT(names); i++) {
        const uint8_t *next = data < end ? memmem(data + 1, end - data - 1, "MRBL", 4) : NULL;
        next = next ? next : end;
        write_container(names[i], data, next - data, checksum);
        data = next;
    }
    mb_error error;
    mb_recording *recording = mb_recording_open(fuzz_folder(), &error);
    if (recording)
        use(recording);
    else
        require_refusal(&error, ".bin");
    mb_recording_close(recording);
    return 0;
}
