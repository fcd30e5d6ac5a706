// Marbles that start inside each other would burst apart, and a crowd at one point would take the
// solver quadratic time and memory. This finds the first such pair by sorting, before it starts.
#include <stdlib.h>

#include "api/options.h"

#define ALLOWED_OVERLAP 0.02f // share of a diameter

enum {
    CELL_BITS = 20 // enough for the smallest marble at the farthest position
};

typedef struct {
    int64_t cell;
    int marble;
} entry;

static int64_t cell_number(int64_t x, int64_t y, int64_t z)
{
    return (z * (1 << CELL_BITS) + y) * (1 << CELL_BITS) + x;
}

static int by_cell(const void *a, const void *b)
{
    const entry *left = a, *right = b;
    return left->cell != right->cell ? (left->cell > right->cell) - (left->cell < right->cell)
                                     : left->marble - right->marble;
}

// Compares each marble with the later ones in three cells along x, `offset` away from its own.
static bool check_row(const marbles_options *options, const entry *sorted, int64_t offset,
                      mb_error *error)
{
    int count = options->marble_count;
    float least = 2 * options->radius * (1 - ALLOWED_OVERLAP);
    for (int i = 0, first = 0; i < count; i++) {
        int64_t middle = sorted[i].cell + offset;
        while (first < count && (first <= i || sorted[first].cell < middle - 1))
            first++;
        for (int j = first; j < count && sorted[j].cell <= middle + 1; j++) {
            int a = sorted[i].marble, b = sorted[j].marble;
            float distance = mb_length(mb_import_vec3(options->positions[a]) -
                                       mb_import_vec3(options->positions[b]));
            if (distance < least)
                return mb_fail(error, MB_BAD_INPUT,
                               "marbles %d and %d start %g apart, but their diameter is %g",
                               a < b ? a : b, a < b ? b : a, distance, 2 * options->radius);
        }
    }
    return true;
}

bool mb_check_spacing(const marbles_options *options, mb_error *error)
{
    entry *sorted = calloc((size_t)options->marble_count, sizeof *sorted);
    if (!sorted)
        return mb_out_of_memory(error);
    double diameter = 2 * options->radius;
    for (int i = 0; i < options->marble_count; i++) {
        marbles_vec3 at = options->positions[i];
        sorted[i] = (entry){
            cell_number(lround(at.x / diameter), lround(at.y / diameter), lround(at.z / diameter)),
            i};
    }
    qsort(sorted, (size_t)options->marble_count, sizeof *sorted, by_cell);
    bool spaced = true;
    for (int z = 0; z <= 1; z++)
        for (int y = -z; y <= 1; y++)
            spaced = spaced && check_row(options, sorted, cell_number(0, y, z), error);
    free(sorted);
    return spaced;
}
