#include "preview/viewer.h"

// Of the desktop's width and height, the most that a new window takes.
#define DESKTOP_SHARE 0.88
#define LEAST_PICTURE_HEIGHT 64

static bool fail_window(mb_error *error)
{
    return mb_fail(error, MB_FAILED, "cannot show the preview's window: %s", SDL_GetError());
}

static mb_size fit(const mb_production *production, double width, double height)
{
    const mb_render_options *film = &production->look;
    double scale = fmin(width / film->width, height / film->height);
    return (mb_size){MAX((int)lround(film->width * scale), 1),
                     MAX((int)lround(film->height * scale), 1)};
}

static bool find_display(mb_error *error)
{
    // SDL's defaults are a game's, and this window sits beside an editor.
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    // With no display, SDL settles for one that nobody can see.
    if (SDL_Init(SDL_INIT_VIDEO) != 0 ||
        (g_str_equal(SDL_GetCurrentVideoDriver(), "offscreen") && !g_getenv("SDL_VIDEODRIVER")))
        return mb_fail(error, MB_FAILED,
                       "preview finds no display for its window; run it on a desktop, or see the "
                       "film with `marbles render DIR --sheet -o sheet.png`");
    // X takes pixels as they are. SDL would send them through OpenGL, which may run on the CPU.
    if (g_str_equal(SDL_GetCurrentVideoDriver(), "x11"))
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    return true;
}

bool mb_viewer_create(mb_viewer *viewer, const char *name, const mb_production *production,
                      mb_error *error)
{
    *viewer = (mb_viewer){0};
    SDL_Rect desktop;
    if (!find_display(error))
        return false;
    if (SDL_GetDisplayUsableBounds(0, &desktop) != 0)
        return fail_window(error);
    mb_size picture = fit(production, MIN(desktop.w * DESKTOP_SHARE, production->look.width),
                          desktop.h * DESKTOP_SHARE - MB_PANEL_HEIGHT);
    g_autofree char *valid = g_filename_display_basename(name);
    g_autofree char *title = g_strconcat(valid, " - marbles preview", NULL);
    viewer->window = SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                      MAX(picture.width, MB_PANEL_LEAST_WIDTH),
                                      picture.height + MB_PANEL_HEIGHT, SDL_WINDOW_RESIZABLE);
    if (!viewer->window)
        return fail_window(error);
    SDL_SetWindowMinimumSize(viewer->window, MB_PANEL_LEAST_WIDTH,
                             LEAST_PICTURE_HEIGHT + MB_PANEL_HEIGHT);
    SDL_StopTextInput(); // or an input method would take the keys
    return true;
}

static void forget_plates(mb_viewer *viewer)
{
    for (int kind = 0; kind < MB_TITLE_COUNT; kind++)
        g_clear_pointer(&viewer->plates[kind], cairo_surface_destroy);
    g_clear_pointer(&viewer->plates_take, mb_take_release);
}

void mb_viewer_destroy(mb_viewer *viewer)
{
    forget_plates(viewer);
    SDL_FreeSurface(viewer->canvas);
    if (viewer->window)
        SDL_DestroyWindow(viewer->window);
    SDL_Quit();
}

mb_size mb_viewer_size(const mb_viewer *viewer)
{
    mb_size size;
    SDL_GetWindowSize(viewer->window, &size.width, &size.height);
    return size;
}

SDL_Rect mb_viewer_picture(const mb_viewer *viewer, const mb_production *production)
{
    mb_size window = mb_viewer_size(viewer);
    int room = MAX(window.height - MB_PANEL_HEIGHT, 1);
    mb_size picture = fit(production, window.width, room);
    return (SDL_Rect){(window.width - picture.width) / 2, (room - picture.height) / 2,
                      picture.width, picture.height};
}

// The film's own plate, so that its lines break as they will in the film. Its device offset puts
// it in its place in the picture.
static cairo_surface_t *scale_plate(const mb_caption *caption, double scale)
{
    int left, top;
    cairo_surface_t *plate = mb_caption_plate(caption, &left, &top);
    cairo_surface_t *scaled = cairo_image_surface_create(
        CAIRO_FORMAT_ARGB32, (int)(cairo_image_surface_get_width(plate) * scale) + 2,
        (int)(cairo_image_surface_get_height(plate) * scale) + 2);
    cairo_surface_set_device_offset(scaled, -floor(left * scale), -floor(top * scale));
    cairo_t *pen = cairo_create(scaled);
    cairo_scale(pen, scale, scale);
    cairo_set_source_surface(pen, plate, left, top);
    cairo_paint(pen);
    cairo_destroy(pen);
    return scaled;
}

static void draw_titles(mb_viewer *viewer, cairo_t *pen, mb_live_view view, SDL_Rect picture)
{
    const mb_production *production = view.take->production;
    if (viewer->plates_take != view.take || viewer->plates_width != picture.w) {
        forget_plates(viewer);
        viewer->plates_take = mb_take_hold(view.take);
        viewer->plates_width = picture.w;
    }
    for (int kind = 0; kind < MB_TITLE_COUNT; kind++) {
        float opacity =
            mb_title_opacity(&production->titles, kind, mb_frame_time(production, view.frame));
        if (opacity == 0)
            continue;
        if (!viewer->plates[kind])
            viewer->plates[kind] = scale_plate(production->titles.cards[kind].caption,
                                               (double)picture.w / production->look.width);
        cairo_set_source_surface(pen, viewer->plates[kind], picture.x, picture.y);
        cairo_paint_with_alpha(pen, opacity);
    }
}

static void compose(mb_viewer *viewer, const mb_player *player, const mb_sketch *sketch,
                    bool awaits_sound)
{
    SDL_Surface *canvas = viewer->canvas;
    // Lighter than the film's backdrop, so that the frame's edges show.
    SDL_FillRect(canvas, NULL, SDL_MapRGB(canvas->format, 0x34, 0x34, 0x3a));
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        canvas->pixels, CAIRO_FORMAT_RGB24, canvas->w, canvas->h, canvas->pitch);
    cairo_t *pen = cairo_create(surface);
    if (sketch) {
        SDL_Rect picture = mb_viewer_picture(viewer, sketch->view.take->production);
        SDL_SoftStretchLinear(sketch->pixels, NULL, canvas, &picture);
        draw_titles(viewer, pen, sketch->view, picture);
    }
    mb_panel_draw(pen, (mb_size){canvas->w, canvas->h}, player, sketch ? &sketch->view : NULL,
                  awaits_sound);
    cairo_destroy(pen);
    cairo_surface_destroy(surface);
}

bool mb_viewer_show(mb_viewer *viewer, const mb_player *player, const mb_sketch *sketch,
                    bool awaits_sound, mb_error *error)
{
    SDL_Surface *window = SDL_GetWindowSurface(viewer->window);
    if (!window)
        return fail_window(error);
    if (!viewer->canvas || viewer->canvas->w != window->w || viewer->canvas->h != window->h) {
        SDL_FreeSurface(viewer->canvas);
        viewer->canvas =
            SDL_CreateRGBSurfaceWithFormat(0, window->w, window->h, 32, SDL_PIXELFORMAT_RGB888);
        if (!viewer->canvas)
            return fail_window(error);
    }
    compose(viewer, player, sketch, awaits_sound);
    return (SDL_BlitSurface(viewer->canvas, NULL, window, NULL) == 0 &&
            SDL_UpdateWindowSurface(viewer->window) == 0) ||
           fail_window(error);
}
