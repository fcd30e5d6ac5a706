#include "base/array.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

bool mb_grow(void *items_pointer, int *capacity, int wanted, size_t item_size)
{
    if (wanted > INT_MAX / 2)
        return false;
    int grown = wanted + wanted / 2 + 2;
    void *items = NULL;
    memcpy(&items, items_pointer, sizeof items);
    items = realloc(items, (size_t)grown * item_size);
    if (!items)
        return false;
    memcpy(items_pointer, &items, sizeof items);
    *capacity = grown;
    return true;
}
