// Sorts indices by a key, with ties in the order of the indices.
#pragma once

#include <stdlib.h>

typedef struct {
    float key;
    int index;
} mb_keyed;

static inline int mb_compare_keyed(const void *first, const void *second)
{
    const mb_keyed *a = first, *b = second;
    return a->key != b->key ? (a->key > b->key) - (a->key < b->key) : a->index - b->index;
}

static inline void mb_sort_keyed(mb_keyed *items, int count)
{
    qsort(items, count, sizeof *items, mb_compare_keyed);
}
