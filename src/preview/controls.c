#include "preview/controls.h"

#include "preview/orbit.h"

#define DEGREES_A_PICTURE 120.0f // of orbit, for a drag as long as the picture is high
#define DOUBLINGS_A_NOTCH 0.15f  // of zoom

static mb_shot shot_now(const mb_player *player)
{
    return mb_player_shot(player, mb_player_frame(player));
}

static void nudge(mb_player *player, mb_nudge by)
{
    player->shot = mb_orbit(player->take->production, shot_now(player), by);
    player->orbiting = true;
}

static void tell_key(const mb_controls *controls)
{
    mb_player *player = controls->player;
    const mb_production *production = player->take->production;
    g_autofree char *line = mb_orbit_key_line(production, shot_now(player),
                                              mb_frame_time(production, mb_player_frame(player)));
    g_autofree char *note =
        g_strconcat(SDL_SetClipboardText(line) == 0 ? "Copied: " : "", line, NULL);
    mb_player_note(player, note);
    controls->options->tell_key(controls->options->context, line);
}

static void step(mb_player *player, int way, bool far)
{
    int frame = mb_player_frame(player) + way * (far ? mb_player_fps(player) : 1);
    player->playing &= far;
    mb_player_seek(player, mb_frame_time(player->take->production, frame));
}

// On a keyboard of another script, a letter key stands for the Latin one in its place.
static SDL_Keycode latin_key(SDL_Keysym key)
{
    bool letter = key.scancode >= SDL_SCANCODE_A && key.scancode <= SDL_SCANCODE_Z;
    return letter && key.sym > SDLK_z ? SDLK_a + (int)key.scancode - SDL_SCANCODE_A : key.sym;
}

static void press_key(mb_controls *controls, const SDL_KeyboardEvent *event)
{
    mb_player *player = controls->player;
    SDL_Keycode key = latin_key(event->keysym);
    if (key == SDLK_LEFT || key == SDLK_RIGHT)
        step(player, key == SDLK_LEFT ? -1 : 1, event->keysym.mod & KMOD_SHIFT);
    else if (key == SDLK_DOWN || key == SDLK_UP)
        step(player, key == SDLK_DOWN ? -1 : 1, true);
    else if (event->repeat)
        return;
    else if (key == SDLK_HOME || key == SDLK_END)
        mb_player_seek(player, key == SDLK_HOME ? 0 : INFINITY);
    else if (key == SDLK_SPACE)
        mb_player_play_or_pause(player);
    else if (key == SDLK_t)
        player->traced = !player->traced;
    else if (key == SDLK_k)
        tell_key(controls);
    else if (key == SDLK_ESCAPE)
        player->orbiting = false;
    else if (key == SDLK_q)
        controls->closed = true;
}

static void scrub(const mb_controls *controls, int x)
{
    mb_player_seek(controls->player,
                   mb_panel_time_at(mb_viewer_size(controls->viewer), controls->player, x));
}

static void press_button(mb_controls *controls, const SDL_MouseButtonEvent *event)
{
    int below = event->y - (mb_viewer_size(controls->viewer).height - MB_PANEL_HEIGHT);
    controls->button = below < 0 ? event->button : 0;
    controls->player->held = below >= 0 && below < MB_TIMELINE_HEIGHT;
    if (controls->player->held)
        scrub(controls, event->x);
}

// The machine follows the mouse.
static bool drag(const mb_controls *controls, const SDL_MouseMotionEvent *event)
{
    mb_player *player = controls->player;
    float height = (float)mb_viewer_picture(controls->viewer, player->take->production).h;
    float left = (float)-event->xrel / height, down = (float)event->yrel / height;
    if (player->held)
        scrub(controls, event->x);
    else if (!controls->button || (!event->xrel && !event->yrel))
        return false;
    else if (controls->button == SDL_BUTTON_LEFT && !(SDL_GetModState() & KMOD_SHIFT))
        nudge(player,
              (mb_nudge){.yaw = left * DEGREES_A_PICTURE, .pitch = down * DEGREES_A_PICTURE});
    else
        nudge(player, (mb_nudge){.right = left, .up = down});
    return true;
}

bool mb_controls_handle(mb_controls *controls, const SDL_Event *event)
{
    switch (event->type) {
    case SDL_QUIT:
        controls->closed = true;
        return false;
    case SDL_KEYDOWN:
        press_key(controls, &event->key);
        return true;
    case SDL_MOUSEBUTTONDOWN:
        press_button(controls, &event->button);
        return true;
    case SDL_MOUSEBUTTONUP:
        controls->button = 0;
        controls->player->held = false;
        return false;
    case SDL_MOUSEMOTION:
        return drag(controls, &event->motion);
    case SDL_MOUSEWHEEL:
        nudge(controls->player, (mb_nudge){.zoom = event->wheel.preciseY * DOUBLINGS_A_NOTCH});
        return true;
    default:
        return event->type == SDL_WINDOWEVENT;
    }
}
