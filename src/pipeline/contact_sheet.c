#include "pipeline/contact_sheet.h"

#include <string.h>

#include "picture/png.h"

enum {
    FRAME_PIXELS = 270 * 480, // at most
    GAP = 6,
    PAPER = 40, // its grey
};

// The camera does most in the first seconds, so this share of the frames goes to where it moves.
#define MOVING_SHARE 0.35

typedef struct {
    int columns, width, height;
    uint8_t *pixels;
    mb_render_options look; // of each frame
    mb_titles titles;
} sheet;

static bool moves(const mb_production *production, int frame)
{
    return frame > 0 &&
           !mb_same_shot(mb_camera_shot(&production->camera, mb_frame_time(production, frame - 1)),
                         mb_camera_shot(&production->camera, mb_frame_time(production, frame)));
}

static void choose_frames(const mb_production *production, int frames[MB_SHEET_FRAMES])
{
    int last = mb_production_frames(production) - 1, moving = 0;
    for (int frame = 0; frame <= last; frame++)
        moving += moves(production, frame);
    double share = moving ? MOVING_SHARE : 0, passed = 0;
    for (int i = 0, frame = 0; i < MB_SHEET_FRAMES; i++) {
        while (frame < last && passed < (double)i / (MB_SHEET_FRAMES - 1))
            passed += (1 - share) / last + (moves(production, ++frame) ? share / moving : 0);
        frames[i] = frame;
    }
    frames[MB_SHEET_FRAMES - 1] = last;
}

static bool add_frame(const sheet *page, mb_renderer *renderer, int place, double time,
                      mb_error *error)
{
    int width = page->look.width, height = page->look.height;
    g_autofree uint8_t *frame =
        g_memdup2(mb_render_frame(renderer, time, error), 3UL * width * height);
    if (!frame)
        return false;
    mb_titles_lay(&page->titles, time, frame);
    g_autofree char *text = g_strdup_printf("%.1f s", time);
    mb_caption *label =
        mb_caption_create(text, (mb_caption_area){0, 0, width, height, 16, true}, error);
    if (!label)
        return false;
    mb_caption_lay(label, 1, frame, width);
    mb_caption_destroy(label);
    size_t left = GAP + place % page->columns * (width + GAP);
    size_t top = GAP + place / page->columns * (height + GAP);
    for (int y = 0; y < height; y++)
        memcpy(page->pixels + 3 * ((top + y) * page->width + left), frame + 3UL * y * width,
               3UL * width);
    return true;
}

static sheet lay_out(mb_render_options look)
{
    double scale = fmin(1, sqrt((double)FRAME_PIXELS / look.width / look.height));
    sheet page = {.columns = look.width < look.height ? 8 : look.width == look.height ? 6 : 4};
    page.look = (mb_render_options){.width = MAX((int)lround(look.width * scale), 1),
                                    .height = MAX((int)lround(look.height * scale), 1),
                                    .quality = MB_QUALITY_DRAFT,
                                    .workers = look.workers,
                                    .camera = look.camera,
                                    .device = look.device};
    page.width = GAP + page.columns * (page.look.width + GAP);
    page.height = GAP + MB_SHEET_FRAMES / page.columns * (page.look.height + GAP);
    return page;
}

void mb_measure_contact_sheet(const mb_production *production, int *width, int *height)
{
    sheet page = lay_out(production->look);
    *width = page.width;
    *height = page.height;
}

bool mb_write_contact_sheet(const mb_production *production, mb_run run, mb_mark mark,
                            const char *path, mb_error *error)
{
    int frames[MB_SHEET_FRAMES];
    choose_frames(production, frames);
    sheet page = lay_out(production->look);
    size_t size = 3UL * page.width * page.height;
    page.pixels = memset(g_malloc(size), PAPER, size);
    mb_renderer *renderer = mb_renderer_create(production->recording, &page.look, error);
    bool drawn = renderer && mb_titles_create(&page.titles, &production->episode,
                                              mb_recording_duration(production->recording),
                                              page.look.width, page.look.height, error);
    for (int i = 0; drawn && i < MB_SHEET_FRAMES; i++) {
        mb_report_progress(run.progress, "sheet", (double)i / MB_SHEET_FRAMES);
        drawn = add_frame(&page, renderer, i, mb_frame_time(production, frames[i]), error);
    }
    drawn =
        drawn && mb_png_write_frame(page.pixels, page.width, page.height, mark.text, path, error);
    mb_renderer_destroy(renderer);
    mb_titles_destroy(&page.titles);
    g_free(page.pixels);
    return drawn;
}
