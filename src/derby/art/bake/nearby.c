#include "derby/art/bake/nearby.h"

#include <stdlib.h>

bool mb_nearby_init(mb_nearby *nearby, const mb_library *library)
{
    for (int i = 0; i < library->modules.count; i++) {
        size_t rows = nearby->rows[i] = library->modules.items[i].height * MB_NEARBY_CELLS_PER_UNIT;
        if (!(nearby->cells[i] = calloc(rows * MB_NEARBY_COLUMNS, sizeof(int))))
            return false;
    }
    return mb_push(&nearby->links, (mb_nearby_link){0, 0});
}

bool mb_nearby_add(mb_nearby *nearby, int module, mb_polygon polygon, float reach, int thing)
{
    mb_box box = mb_polygon_box(polygon);
    mb_xy low = (box.low - reach) * MB_NEARBY_CELLS_PER_UNIT;
    mb_xy high = (box.high + reach) * MB_NEARBY_CELLS_PER_UNIT;
    for (int y = (int)mb_max(low.y, 0); y <= high.y && y < nearby->rows[module]; y++) {
        for (int x = (int)mb_max(low.x, 0); x <= high.x && x < MB_NEARBY_COLUMNS; x++) {
            mb_xy centre = (MB_XY(x, y) + 0.5f) / MB_NEARBY_CELLS_PER_UNIT;
            int *first = &nearby->cells[module][y * MB_NEARBY_COLUMNS + x];
            if (mb_polygon_distance(polygon, centre) > reach + 0.71f / MB_NEARBY_CELLS_PER_UNIT)
                continue;
            if (!mb_push(&nearby->links, (mb_nearby_link){thing, *first}))
                return false;
            *first = nearby->links.count - 1;
        }
    }
    return true;
}

void mb_nearby_free(mb_nearby *nearby)
{
    for (int i = 0; i < MB_MAX_MODULES; i++)
        free(nearby->cells[i]);
    free(nearby->links.items);
}
