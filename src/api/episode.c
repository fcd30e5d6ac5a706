// The calls of include/marbles/episode.h, over the pipeline's steps.
#include <locale.h>
#include <marbles/episode.h>

#include "api/error.h"
#include "base/array.h"
#include "pipeline/bake.h"
#include "pipeline/film.h"
#include "pipeline/plan.h"

static const mb_film_form forms[] = {[MARBLES_VIDEO] = MB_FILM_VIDEO,
                                     [MARBLES_FRAMES] = MB_FILM_FRAMES,
                                     [MARBLES_STILL] = MB_FILM_STILL,
                                     [MARBLES_COVER] = MB_FILM_COVER};
static const mb_quality qualities[] = {[MARBLES_FINAL] = MB_QUALITY_FINAL,
                                       [MARBLES_DRAFT] = MB_QUALITY_DRAFT,
                                       [MARBLES_REFERENCE] = MB_QUALITY_REFERENCE};

typedef struct {
    mb_run run;
    mb_settings settings;
    mb_error error;
    locale_t callers_locale;
} call;

static bool check_range(const char *name, double value, double high, mb_error *error)
{
    return (value >= 0 && value <= high) ||
           mb_fail(error, MB_BAD_INPUT, "%s cannot be %g; use 0 to %g", name, value, high);
}

static bool check_path(const char *name, const char *path, mb_error *error)
{
    return (path && *path) || mb_fail(error, MB_BAD_INPUT, "%s is NULL or empty", name);
}

static bool begin(call *self, const char *folder, const marbles_job *job)
{
    // A decimal comma would change the numbers in hashes and files.
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);
    if (!plain)
        return mb_out_of_memory(&self->error);
    self->callers_locale = uselocale(plain);
    if (job)
        self->run = (mb_run){.workers = job->workers,
                             .progress = {job->progress, job->context, job->cancelled}};
    return check_path("folder", folder, &self->error) &&
           check_range("workers", self->run.workers, MARBLES_MAX_WORKERS, &self->error);
}

static bool end(call *self, bool done, marbles_error *error)
{
    mb_settings_destroy(&self->settings);
    if (self->callers_locale)
        freelocale(uselocale(self->callers_locale));
    if (done)
        return true;
    mb_staging_use_final_names(&self->error);
    return mb_export_error(&self->error, error);
}

// Takes the keys from `first` on.
static bool import_settings(call *self, const marbles_setting *setting, mb_key first)
{
    for (; setting && setting->key; setting++) {
        mb_key key = 0;
        while (key < MB_KEY_COUNT && !g_str_equal(setting->key, mb_keys[key].name))
            key++;
        const char *fault = key == MB_KEY_COUNT          ? "is not a key of " MB_EPISODE_FILE
                            : key < first                ? "needs a new bake"
                            : !setting->value            ? "has no value"
                            : self->settings.values[key] ? "is given twice"
                                                         : NULL;
        if (fault)
            return mb_fail(&self->error, MB_BAD_INPUT, "the setting '%s' %s", setting->key, fault);
        mb_settings_set(&self->settings, key, g_strdup(setting->value));
    }
    return true;
}

bool marbles_episode_create(const char *folder, const marbles_setting *settings, marbles_plan *plan,
                            marbles_error *error)
{
    call self = {0};
    g_auto(mb_episode) episode = {0};
    g_auto(mb_design) design = {0};
    bool done = begin(&self, folder, NULL) && import_settings(&self, settings, 0) &&
                mb_new_episode(&self.settings, folder, self.run, &episode, &design, &self.error);
    if (done && plan) {
        mb_clock clock = episode.film.direction.clock;
        *plan = (marbles_plan){.lanes = design.target.lanes,
                               .rows = design.target.rows,
                               .colors = design.target.palette.count,
                               .film_length = mb_clock_length(clock, design.odds.expected),
                               .long_film_length = mb_clock_length(clock, design.odds.long_run)};
    }
    return end(&self, done, error);
}

bool marbles_episode_bake(const char *folder, const marbles_job *job, marbles_report *report,
                          marbles_error *error)
{
    call self = {0};
    mb_bake_result result = {0};
    bool done = begin(&self, folder, job) && mb_bake(folder, self.run, &result, &self.error);
    if (report)
        *report = (marbles_report){.painted = result.painted,
                                   .marbles = result.marbles,
                                   .placed = result.painted ? result.landed : result.correct,
                                   .duration = result.duration,
                                   .max_overlap = result.max_overlap,
                                   .state_hash = result.state_hash};
    mb_bake_result_destroy(&result);
    return end(&self, done, error);
}

static bool check_film(const marbles_film_options *options, mb_error *error)
{
    return check_path("path", options ? options->path : NULL, error) &&
           check_range("form", options->form, MB_COUNT(forms) - 1, error) &&
           check_range("quality", options->quality, MB_COUNT(qualities) - 1, error) &&
           check_range("width", options->width, MB_RENDER_MAX_SIDE, error) &&
           check_range("height", options->height, MB_RENDER_MAX_SIDE, error) &&
           check_range("from", options->from, INFINITY, error) &&
           check_range("to", options->to, INFINITY, error) &&
           (!options->width == !options->height ||
            mb_fail(error, MB_BAD_INPUT, "give both width and height, or neither"));
}

static bool render(call *self, const char *folder, const marbles_film_options *options,
                   mb_film_result *result)
{
    mb_film_options film = {.form = forms[options->form],
                            .path = options->path,
                            .from = options->from,
                            .to = options->to ? options->to : INFINITY,
                            .look = {.width = options->width,
                                     .height = options->height,
                                     .quality = qualities[options->quality],
                                     .workers = self->run.workers},
                            .force = options->force};
    return mb_device_choose(&film.look.device, options->cpu_only ? MB_DEVICE_CPU : MB_DEVICE_AUTO,
                            options->width ? options->width : MB_RENDER_DEFAULT_WIDTH,
                            options->height ? options->height : MB_RENDER_DEFAULT_HEIGHT,
                            &self->error) &&
           mb_film(folder, &self->settings, &film, self->run, result, &self->error);
}

bool marbles_episode_render(const char *folder, const marbles_film_options *options,
                            const marbles_job *job, marbles_film *film, marbles_error *error)
{
    call self = {0};
    mb_film_result result;
    bool done = begin(&self, folder, job) && check_film(options, &self.error) &&
                import_settings(&self, options->settings, MB_FIRST_FILM_KEY) &&
                render(&self, folder, options, &result);
    if (done && film)
        *film = (marbles_film){.width = result.width,
                               .height = result.height,
                               .fps = result.fps,
                               .frames = result.frames.count,
                               .drawn = result.drawn};
    return end(&self, done, error);
}
