#include "derby/board/parse.h"

#include "derby/board/outline.h"

typedef struct {
    mb_words words;
    mb_library *library;
    mb_module *module;
} parser;

static mb_point placed(mb_pair point, mb_pair shift, bool mirrored)
{
    double x = point.x + shift.x;
    point = mb_snap((mb_pair){mirrored ? MB_BOARD_WIDTH - x : x, point.y + shift.y});
    return (mb_point){(float)point.x, (float)point.y};
}

static bool add_prop(parser *p, const mb_outline *outline, mb_pair shift, bool mirrored)
{
    mb_library *library = p->library;
    mb_pair first = outline->points[0], last = outline->points[outline->count - 1];
    mb_prop prop = {
        .first_segment = library->segments.count,
        .segment_count = outline->count - 1,
        .closed = first.x == last.x && first.y == last.y,
        .line = p->words.line,
    };
    p->module->prop_count++;
    p->module->segment_count += prop.segment_count;
    if (p->module->segment_count > MB_MAX_MODULE_SEGMENTS)
        return mb_words_fail(&p->words, "a module can have at most %d segments",
                             MB_MAX_MODULE_SEGMENTS);
    for (int i = 0; i < prop.segment_count; i++) {
        mb_segment segment = {placed(outline->points[i], shift, mirrored),
                              placed(outline->points[i + 1], shift, mirrored),
                              library->modules.count, library->props.count};
        if (!mb_push(&library->segments, segment))
            return mb_out_of_memory(p->words.error);
    }
    return mb_push(&library->props, prop) || mb_out_of_memory(p->words.error);
}

static bool read_copies(parser *p, const mb_outline *outline)
{
    mb_words *words = &p->words;
    int copies = 1;
    mb_pair step = {0};
    bool mirror = mb_words_take(words, "mirror");
    if (mb_words_take(words, "repeat") &&
        (!mb_words_count(words, "the number of copies", 1, MB_MAX_MODULE_SEGMENTS, &copies) ||
         !mb_words_pair(words, "the step between copies as X,Y", &step)))
        return false;
    mirror = mirror || mb_words_take(words, "mirror");
    if (!mb_words_at_line_end(words))
        return mb_words_expected(words, "a point such as 2.5,4, or repeat or mirror");
    for (int side = 0; side <= mirror; side++)
        for (int i = 0; i < copies; i++)
            // A shift off the grid could round both ends of a short segment to one point.
            if (!add_prop(p, outline, mb_snap((mb_pair){i * step.x, i * step.y}), side))
                return false;
    return true;
}

static bool read_place(parser *p)
{
    static const char *const names[] = {[MB_PLACE_ANY] = "any",
                                        [MB_PLACE_TOP] = "top",
                                        [MB_PLACE_UPPER] = "upper",
                                        [MB_PLACE_LOWER] = "lower"};
    for (int i = 0; i < MB_COUNT(names); i++) {
        if (mb_words_take(&p->words, names[i])) {
            p->module->place = i;
            return true;
        }
    }
    return mb_words_expected(&p->words, "any, top, upper or lower");
}

static bool read_statement(parser *p)
{
    mb_words *words = &p->words;
    mb_outline outline;
    if (mb_words_take(words, "height"))
        return (!p->module->height || mb_words_fail(words, "the height is given twice")) &&
               mb_words_count(words, "the height", 3, MB_MAX_MODULE_HEIGHT, &p->module->height);
    if (mb_words_take(words, "place"))
        return read_place(p);
    if (mb_words_take(words, "line"))
        return mb_read_path(words, false, &outline) && read_copies(p, &outline);
    if (mb_words_take(words, "shape"))
        return mb_read_path(words, true, &outline) && read_copies(p, &outline);
    if (mb_words_take(words, "peg"))
        return mb_read_peg(words, &outline) && read_copies(p, &outline);
    return mb_words_expected(words, "height, place, line, shape or peg");
}

static bool check_inside(parser *p, const mb_segment *segment, mb_point point)
{
    float bottom = p->module->height - MB_MODULE_MARGIN;
    if (point.x >= 0 && point.x <= MB_BOARD_WIDTH && point.y >= MB_MODULE_MARGIN &&
        point.y <= bottom)
        return true;
    p->words.line = p->library->props.items[segment->prop].line;
    return mb_words_fail(&p->words,
                         "%.3f,%.3f is outside the module: x runs from 0 to %.0f, and y from %.0f "
                         "to %.0f",
                         point.x, point.y, MB_BOARD_WIDTH, MB_MODULE_MARGIN, bottom);
}

bool mb_parse_module(mb_library *library, mb_module *module, const char *text, mb_error *error)
{
    parser p = {mb_words_start(module->file, text, error), library, module};
    module->first_segment = library->segments.count;
    module->first_prop = library->props.count;
    do {
        if (mb_words_at_line_end(&p.words))
            continue;
        if (!read_statement(&p))
            return false;
        if (!mb_words_at_line_end(&p.words))
            return mb_words_expected(&p.words, "the end of the line");
    } while (mb_words_next_line(&p.words));

    p.words.line = 1;
    if (!module->height)
        return mb_words_fail(&p.words, "the module needs a line such as 'height 9'");
    if (!module->segment_count)
        return mb_words_fail(&p.words, "the module needs a line, a shape or a peg");
    for (int i = module->first_segment; i < library->segments.count; i++) {
        const mb_segment *segment = &library->segments.items[i];
        if (!check_inside(&p, segment, segment->a) || !check_inside(&p, segment, segment->b))
            return false;
    }
    return true;
}
