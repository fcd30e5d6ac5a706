#include "recording/container.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <zstd.h>

enum {
    VERSION = 1,
    MAGIC_SIZE = 8,
    CHECKSUM_SIZE = 4,
    MAX_SIZE = INT_MAX / 2,                 // what a writer can hold
    MAX_EXPANSION = ZSTD_BLOCKSIZE_MAX / 4, // a block of one repeated byte takes four
};

static const struct {
    const char *name, *magic;
} kinds[] = {
    [MB_SCENE_FILE] = {"scene.bin", "MRBLSCEN"},
    [MB_COLORS_FILE] = {"colors.bin", "MRBLCOLR"},
    [MB_TRAJECTORY_FILE] = {"trajectory.bin", "MRBLTRAJ"},
    [MB_KINEMATICS_FILE] = {"kinematics.bin", "MRBLKINE"},
    [MB_HITS_FILE] = {"hits.bin", "MRBLHITS"},
};

static bool join_path(char path[PATH_MAX], const char *folder, mb_container_kind kind,
                      mb_error *error)
{
    return snprintf(path, PATH_MAX, "%s/%s", folder, kinds[kind].name) < PATH_MAX ||
           mb_fail(error, MB_BAD_INPUT, "the folder's name is too long: %s", folder);
}

static uint32_t checksum_before(const uint8_t *end)
{
    return mb_get_u32(&(mb_reader){end - CHECKSUM_SIZE, end, false});
}

static bool put_compressed(mb_writer *file, const mb_writer *content)
{
    size_t room = ZSTD_compressBound((size_t)content->count);
    if (content->failed || file->failed || !mb_reserve(file, file->count + (int)room))
        return false;
    ZSTD_CCtx *zstd = ZSTD_createCCtx();
    if (!zstd)
        return false;
    ZSTD_CCtx_setParameter(zstd, ZSTD_c_checksumFlag, 1);
    // Deltas are close to noise, where a short match costs more than the bytes it stands for.
    ZSTD_CCtx_setParameter(zstd, ZSTD_c_compressionLevel, 1);
    ZSTD_CCtx_setParameter(zstd, ZSTD_c_minMatch, 7);
    size_t size = ZSTD_compress2(zstd, file->items + file->count, room, content->items,
                                 (size_t)content->count);
    ZSTD_freeCCtx(zstd);
    if (ZSTD_isError(size))
        return false;
    file->count += (int)size;
    return true;
}

static bool write_file(const char *path, const mb_writer *bytes, mb_error *error)
{
    FILE *file = fopen(path, "wbe");
    bool written = file && fwrite(bytes->items, (size_t)bytes->count, 1, file) == 1;
    if (file && fclose(file) != 0)
        written = false;
    return written || mb_fail(error, MB_FAILED, "cannot write %s: %s", path, strerror(errno));
}

bool mb_container_save(mb_chain *chain, mb_container_kind kind, mb_writer *content, mb_error *error)
{
    char path[PATH_MAX];
    mb_writer file = {0};
    mb_put_bytes(&file, kinds[kind].magic, MAGIC_SIZE);
    mb_put_u32(&file, VERSION);
    mb_put_u32(content, chain->checksum);
    bool saved = join_path(path, chain->folder, kind, error) &&
                 (put_compressed(&file, content) || mb_out_of_memory(error)) &&
                 write_file(path, &file, error);
    if (saved)
        chain->checksum = checksum_before(file.items + file.count);
    free(file.items);
    free(content->items);
    *content = (mb_writer){0};
    return saved;
}

static bool damaged(const char *path, mb_error *error)
{
    return mb_fail(error, MB_BAD_INPUT, "%s is damaged or cut short; bake again", path);
}

static bool read_file(const char *path, mb_writer *bytes, mb_error *error)
{
    FILE *file = fopen(path, "rbe");
    struct stat status;
    bool read = file && fstat(fileno(file), &status) == 0;
    if (read && status.st_size > MAX_SIZE) {
        errno = EFBIG;
        read = false;
    }
    read = read && mb_reserve(bytes, (int)status.st_size + 1);
    if (read) {
        bytes->count = (int)fread(bytes->items, 1, (size_t)bytes->capacity, file);
        read = !ferror(file);
    }
    if (!read)
        mb_set_error(error, MB_BAD_INPUT, "cannot read %s: %s", path, strerror(errno));
    if (file)
        (void)fclose(file);
    return read;
}

static bool unpack(mb_container *container, mb_reader file, const char *magic, mb_error *error)
{
    const char *path = container->path;
    char found[MAGIC_SIZE];
    mb_get_bytes(&file, found, MAGIC_SIZE);
    uint32_t version = mb_get_u32(&file);
    if (file.failed || memcmp(found, magic, MAGIC_SIZE) != 0 || version == 0)
        return damaged(path, error);
    if (version > VERSION)
        return mb_fail(error, MB_BAD_INPUT,
                       "%s has format version %u, but this program reads up to version %d; use a "
                       "newer marbles, or bake again",
                       path, version, VERSION);

    size_t packed = (size_t)(file.end - file.at);
    unsigned long long size = ZSTD_getFrameContentSize(file.at, packed);
    // zstd's error values are too large as well.
    if (size < CHECKSUM_SIZE || size > MAX_SIZE || size > packed * MAX_EXPANSION)
        return damaged(path, error);
    container->content = malloc(size + 1);
    if (!container->content)
        return mb_out_of_memory(error);
    if (ZSTD_decompress(container->content, size, file.at, packed) != size)
        return damaged(path, error);
    container->reader =
        (mb_reader){container->content, container->content + size - CHECKSUM_SIZE, false};
    return true;
}

static bool check_link(const mb_container *container, const mb_chain *chain, mb_container_kind kind,
                       mb_error *error)
{
    if (checksum_before(container->reader.end + CHECKSUM_SIZE) == chain->checksum)
        return true;
    return kind == MB_SCENE_FILE
               ? damaged(container->path, error)
               : mb_fail(error, MB_BAD_INPUT, "%s and %s are from different bakes; bake again",
                         container->path, kinds[kind - 1].name);
}

bool mb_container_load(mb_container *container, mb_chain *chain, mb_container_kind kind,
                       mb_error *error)
{
    mb_writer file = {0};
    bool loaded = join_path(container->path, chain->folder, kind, error) &&
                  read_file(container->path, &file, error) &&
                  unpack(container, (mb_reader){file.items, file.items + file.count, false},
                         kinds[kind].magic, error) &&
                  check_link(container, chain, kind, error);
    if (loaded)
        chain->checksum = checksum_before(file.items + file.count);
    free(file.items);
    return loaded;
}

bool mb_container_check(const mb_container *container, mb_error *error)
{
    return mb_reader_done(&container->reader) || damaged(container->path, error);
}

void mb_container_destroy(mb_container *container)
{
    free(container->content);
    container->content = NULL;
}
