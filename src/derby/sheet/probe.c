#include "derby/sheet/probe.h"

static const char *const layer_names[MB_LAYER_COUNT] = {
    [MB_LAYER_SHADOW] = "shadow",     [MB_LAYER_UNDERCOAT] = "undercoat",
    [MB_LAYER_RECEDING] = "receding", [MB_LAYER_CORE] = "core",
    [MB_LAYER_BAND] = "band",         [MB_LAYER_LIP] = "lip",
};

GArray *mb_art_probe(const mb_art *art, int module, mb_xy point, float reach)
{
    GArray *found = g_array_new(FALSE, FALSE, sizeof(mb_probed));
    for (int i = 0; i < art->library->segments.count; i++) {
        const mb_segment *line = &art->library->segments.items[i];
        if (line->module == module &&
            mb_segment_distance(mb_xy_of(line->a), mb_xy_of(line->b), point) <= reach)
            g_array_append_vals(found, &(mb_probed){"line", i}, 1);
    }
    const mb_faces *faces = &art->modules[module];
    for (int layer = MB_LAYER_COUNT - 1; layer >= 0; layer--) {
        for (int i = faces->layers[layer].count - 1; i >= 0; i--) {
            const mb_face *face = &faces->layers[layer].items[i];
            if (mb_polygon_contains(mb_face_polygon(faces, face), point))
                g_array_append_vals(found, &(mb_probed){layer_names[layer], face->segment}, 1);
        }
    }
    return found;
}
