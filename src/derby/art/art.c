#include "derby/art/art.h"

#include <stdio.h>
#include <stdlib.h>

#include "derby/board/words.h"
#include "derby/kernel/race.h"

#define REBAKE "run marbles art bake again, with the same --modules"

const char *const mb_side_names[] = {"left", "plate", "right"};

// Moves past blank lines, and past the label.
static bool start_line(mb_words *words, const char *label)
{
    while (mb_words_at_line_end(words) && mb_words_next_line(words)) {
    }
    return mb_words_take(words, label);
}

static bool read_heading(const mb_library *library, mb_words *words)
{
    char kernel[16], modules[24];
    (void)snprintf(kernel, sizeof kernel, "%d", MB_KERNEL_VERSION);
    (void)snprintf(modules, sizeof modules, "%016llx", (unsigned long long)library->hash);
    if (!start_line(words, "art") || !mb_words_take(words, "1"))
        return mb_words_fail(words, "this is not an art bake");
    if (!start_line(words, "kernel") || !mb_words_take(words, kernel))
        return mb_words_fail(words, "this is for another kernel; " REBAKE);
    if (!start_line(words, "modules") || !mb_words_take(words, modules))
        return mb_words_fail(words, "this is for other modules; " REBAKE);
    return true;
}

static bool is_depth(double depth)
{
    return (float)depth >= MB_MIN_DEPTH && (float)depth <= MB_MAX_DEPTH;
}

// A line gives a side, a slab's two depths, and how many segments in a row are like that.
static bool read_section(mb_words *words, int left, mb_section *section, int *count)
{
    mb_side side = MB_SOLID_LEFT;
    while (side <= MB_SOLID_RIGHT && !start_line(words, mb_side_names[side + 1]))
        side++;
    mb_pair depths = {MB_MIN_DEPTH, MB_MIN_DEPTH};
    if (side > MB_SOLID_RIGHT)
        return mb_words_expected(words, "left, right or plate");
    if (side != MB_PLATE && !mb_words_pair(words, "two depths", &depths))
        return false;
    if (!is_depth(depths.x) || !is_depth(depths.y))
        return mb_words_fail(words, "a depth is from %.2f to %.2f", MB_MIN_DEPTH, MB_MAX_DEPTH);
    *section = (mb_section){side, {depths.x, depths.y}};
    return !mb_words_take(words, "repeat") || mb_words_count(words, "the count", 1, left, count);
}

static bool read_bake(mb_art *art, const char *text, const char *file, mb_error *error)
{
    mb_words words = mb_words_start(file, text, error);
    if (!read_heading(art->library, &words))
        return false;
    for (int done = 0, total = art->library->segments.count; done < total;) {
        mb_section section = {0};
        int count = 1;
        if (!read_section(&words, total - done, &section, &count))
            return false;
        while (count--)
            art->sections[done++] = section;
    }
    return (!start_line(&words, "art") && mb_words_at_line_end(&words)) ||
           mb_words_fail(&words, "the modules have no more segments");
}

static bool build_faces(mb_art *art, mb_error *error)
{
    mb_walls *walls = malloc(sizeof *walls);
    bool built = walls;
    for (int i = 0; built && i < art->library->modules.count; i++) {
        mb_walls_join(walls, art->library, i, art->sections);
        built = mb_faces_build(&art->modules[i], walls);
    }
    free(walls);
    return built || mb_out_of_memory(error);
}

mb_art *mb_art_create(const mb_library *library, const char *bake, const char *file,
                      mb_error *error)
{
    mb_art *art = calloc(1, sizeof *art);
    if (art) {
        art->library = library;
        art->sections = calloc((size_t)library->segments.count + 1, sizeof *art->sections);
    }
    if (((art && art->sections) || mb_out_of_memory(error)) && read_bake(art, bake, file, error) &&
        build_faces(art, error))
        return art;
    mb_art_destroy(art);
    return NULL;
}

void mb_art_destroy(mb_art *art)
{
    if (!art)
        return;
    for (int i = 0; i < MB_MAX_MODULES; i++)
        mb_faces_free(&art->modules[i]);
    free(art->sections);
    free(art);
}
