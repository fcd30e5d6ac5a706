#include "preview/preview.h"

#include "preview/controls.h"
#include "preview/reel.h"
#include "preview/speaker.h"

// With nothing to do, it still looks at episode.ini this often.
#define IDLE_MILLISECONDS 50

typedef struct {
    const mb_settings *settings;
    const mb_preview_options *options;
    mb_run run;
    mb_watch watch;
    mb_player player;
    mb_viewer viewer;
    mb_controls controls;
    mb_reel reel;
    mb_speaker *speaker; // NULL if there is no sound device
    bool stale;          // the window needs to be drawn again
    struct {
        double seconds, widths, heights;
        int frames;
    } played; // sums
} session;

static double wall_clock(void)
{
    return (double)g_get_monotonic_time() / G_USEC_PER_SEC;
}

static void complain(session *self, const mb_error *error)
{
    g_free(self->player.problem);
    self->player.problem = g_strdup(error->message);
    self->stale = true;
    mb_note(self->run, error->message);
}

// After a mistake, the last good settings stay on show.
static void reload(session *self)
{
    mb_error error;
    mb_take *take = mb_take_open(self->watch.folder, self->settings, &self->options->look, &error);
    if (!take) {
        complain(self, &error);
        return;
    }
    mb_player_retake(&self->player, take);
    g_clear_pointer(&self->player.problem, g_free);
    self->stale = true;
}

static void move_clock(session *self)
{
    mb_player *player = &self->player;
    double now = wall_clock();
    bool noting = player->note, running = mb_player_runs(player);
    self->played.seconds += running ? now - player->now : 0;
    mb_player_tick(player, now);
    self->stale |= noting && !player->note;
}

// Until something happens, or the next frame is due.
static void take_events(session *self)
{
    const mb_player *player = &self->player;
    double due = mb_frame_time(player->take->production, mb_player_frame(player) + 1);
    double left = due - player->time - (wall_clock() - player->now);
    int wait = mb_player_runs(player) ? (int)ceil(1000 * fmax(left, 0)) : IDLE_MILLISECONDS;
    SDL_WaitEventTimeout(NULL, wait);
    move_clock(self);
    for (SDL_Event event; SDL_PollEvent(&event);)
        self->stale |= mb_controls_handle(&self->controls, &event);
}

static void play_sound(session *self)
{
    mb_error error;
    bool busy = mb_speaker_busy(self->speaker);
    if (self->speaker && !mb_speaker_follow(self->speaker, &self->player, &error))
        complain(self, &error);
    self->stale |= busy != mb_speaker_busy(self->speaker);
}

static bool show_picture(session *self, mb_error *error)
{
    const mb_production *production = self->player.take->production;
    SDL_Rect picture = mb_viewer_picture(&self->viewer, production);
    mb_size full = {MIN(picture.w, production->look.width),
                    MIN(picture.h, production->look.height)};
    bool fresh;
    if (!mb_reel_turn(&self->reel, &self->player, full, &fresh, error))
        return false;
    const mb_sketch *shown = self->reel.shown;
    if (fresh && shown->view.playing) {
        self->played.frames++;
        self->played.widths += shown->view.size.width;
        self->played.heights += shown->view.size.height;
    }
    bool needed = fresh || self->stale;
    self->stale = false;
    return !needed || mb_viewer_show(&self->viewer, &self->player, shown,
                                     mb_speaker_busy(self->speaker), error);
}

// A set time of playing starts when there is a picture and a sound.
static void keep_time_limit(session *self)
{
    if (self->played.seconds > 0)
        self->controls.closed |=
            self->played.seconds >= self->options->play || !self->player.playing;
    else if (self->reel.shown && !self->reel.drawing && !mb_speaker_busy(self->speaker))
        self->player.playing = true;
}

static bool open_session(session *self, const char *folder, mb_error *error)
{
    mb_player *player = &self->player;
    player->take = mb_take_open(folder, self->settings, &self->options->look, error);
    if (!player->take)
        return false;
    double length = mb_frame_time(player->take->production, mb_player_last_frame(player) + 1);
    if (self->options->from >= length)
        return mb_fail(error, MB_BAD_INPUT, "--from %g is past the film's end, at %.2f s",
                       self->options->from, length);
    g_autofree char *path = g_canonicalize_filename(folder, NULL);
    if (!mb_viewer_create(&self->viewer, path, player->take->production, error))
        return false;
    self->controls =
        (mb_controls){.player = player, .viewer = &self->viewer, .options = self->options};
    mb_reel_create(&self->reel);
    mb_error silence;
    self->speaker = mb_speaker_create(&silence);
    if (!self->speaker)
        mb_note(self->run, silence.message);
    mb_player_seek(player, self->options->from);
    return true;
}

static bool run_session(session *self, mb_error *error)
{
    while (!self->controls.closed) {
        if (mb_watch_changed(&self->watch, self->player.now))
            reload(self);
        take_events(self);
        play_sound(self);
        if (!show_picture(self, error))
            return false;
        if (self->options->play > 0)
            keep_time_limit(self);
    }
    return true;
}

static void close_session(session *self)
{
    // The threads may take a while to finish.
    if (self->viewer.window)
        SDL_HideWindow(self->viewer.window);
    mb_speaker_destroy(self->speaker);
    mb_reel_destroy(&self->reel);
    mb_viewer_destroy(&self->viewer);
    mb_player_destroy(&self->player);
    mb_watch_destroy(&self->watch);
}

bool mb_preview(const char *folder, const mb_settings *settings, const mb_preview_options *options,
                mb_run run, mb_preview_result *result, mb_error *error)
{
    session self = {.settings = settings,
                    .options = options,
                    .run = run,
                    .watch = mb_watch_create(folder),
                    .stale = true};
    bool done = open_session(&self, folder, error) && run_session(&self, error);
    int frames = MAX(self.played.frames, 1);
    *result = (mb_preview_result){self.played.seconds, self.played.frames,
                                  (int)lround(self.played.widths / frames),
                                  (int)lround(self.played.heights / frames)};
    close_session(&self);
    return done;
}
