// A growable array for code that uses libc alone. A zeroed array is empty; free its `items`.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define MB_COUNT(fixed_array) ((int)(sizeof(fixed_array) / sizeof((fixed_array)[0])))

#define MB_ARRAY(type)       \
    struct {                 \
        type *items;         \
        int count, capacity; \
    }

// Both are false, with the array unchanged, when memory runs out.
#define mb_reserve(array, wanted)     \
    ((wanted) <= (array)->capacity || \
     mb_grow(&(array)->items, &(array)->capacity, (wanted), sizeof *(array)->items))
#define mb_push(array, ...)                   \
    (mb_reserve(array, (array)->count + 1) && \
     ((array)->items[(array)->count++] = (__VA_ARGS__), true))

bool mb_grow(void *items_pointer, int *capacity, int wanted, size_t item_size);
