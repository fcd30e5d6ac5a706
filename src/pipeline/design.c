#include "pipeline/design.h"

#include "base/procedural.h"
#include "picture/palette.h"

enum {
    ENOUGH_TRIES = 5 // of sizes, once one fits
};

typedef struct {
    const mb_episode *episode;
    const mb_picture *picture;
    float aspect; // that the marbles should have
    mb_run run;
    mb_error *error;
} brief;

mb_bake_options mb_design_options(const mb_design *design, const mb_episode *episode, mb_run run)
{
    return (mb_bake_options){&design->target, design->groups, episode->seed, run.workers};
}

void mb_design_destroy(mb_design *design)
{
    if (design)
        mb_mosaic_destroy(&design->target);
}

// Replaces the design.
static bool try_size(const brief *to, int lanes, int rows, mb_design *design)
{
    const mb_episode *episode = to->episode;
    const mb_machine *machine = episode->machine;
    mb_design_destroy(design);
    design->target =
        mb_picture_mosaic(to->picture, (mb_grid){lanes, rows, machine->aspect(lanes, rows)});
    design->groups = episode->groups || !machine->default_groups ? episode->groups
                                                                 : machine->default_groups(lanes);
    mb_bake_options options = mb_design_options(design, episode, to->run);
    return machine->plan(&options, &design->odds, to->error);
}

static double film_length(const brief *to, double simulated_seconds)
{
    return mb_clock_length(to->episode->film.direction.clock, simulated_seconds);
}

static bool fits(const brief *to, const mb_design *design)
{
    return film_length(to, design->odds.long_run) <= to->episode->max_length;
}

static bool is_possible(const brief *to, int lanes, int rows)
{
    const mb_machine *machine = to->episode->machine;
    return lanes >= machine->lanes.least && lanes <= machine->lanes.most &&
           rows >= machine->rows.least && rows <= machine->rows.most &&
           lanes * rows <= machine->max_marbles && mb_episode_allows_lanes(to->episode, lanes);
}

// One of `lanes` and `rows` is 0. Returns the number for it that comes closest to the aspect.
static int other_side(const brief *to, int lanes, int rows)
{
    const mb_machine *machine = to->episode->machine;
    mb_count_range range = lanes ? machine->rows : machine->lanes;
    int best = range.least;
    float least = INFINITY;
    for (int side = range.least; side <= range.most; side++) {
        int across = lanes ? lanes : side, down = rows ? rows : side;
        if (!is_possible(to, across, down))
            continue;
        float miss = fabsf(logf(machine->aspect(across, down) / to->aspect));
        if (miss < least) {
            least = miss;
            best = side;
        }
    }
    return best;
}

// More would be cropped to a narrower shape, or have more marbles than `marbles`.
static int most_rows(const brief *to, int marbles)
{
    const mb_machine *machine = to->episode->machine;
    int rows = machine->rows.least;
    for (; rows < machine->rows.most; rows++) {
        int lanes = other_side(to, 0, rows + 1);
        float one_lane = machine->aspect(lanes, rows + 1) / (float)lanes;
        if (lanes * (rows + 1) > marbles || one_lane * ((float)lanes + 0.5f) < to->aspect)
            break;
    }
    return rows;
}

// A run's length grows steadily with its rows, so a line through the last two tries lands close to
// the answer.
static bool search_rows(const brief *to, int most, mb_design *design)
{
    const mb_episode *episode = to->episode;
    mb_count_range rows = episode->machine->rows;
    double allowed = episode->max_length - film_length(to, 0), last_seconds = 0;
    int fitting = rows.least - 1, too_long = most + 1, next = MIN(rows.usual, most), last = 0;
    g_auto(mb_design) tried = {0};
    for (int tries = 0; next > fitting && (tries < ENOUGH_TRIES || fitting < rows.least); tries++) {
        if (!try_size(to, other_side(to, 0, next), next, &tried))
            return false;
        double seconds = tried.odds.long_run, slope = (seconds - last_seconds) / (next - last);
        // Lengths are uneven enough that two close tries may point the wrong way.
        double estimate = next + (allowed - seconds) / (slope > 0 ? slope : seconds / next);
        if (fits(to, &tried)) {
            fitting = next;
            mb_design_destroy(design);
            *design = tried;
            tried.target.cells = NULL;
        } else {
            too_long = next;
        }
        last = next;
        last_seconds = seconds;
        next = (int)fmin(fmax(estimate, fitting + 1), too_long - 1);
    }
    return fitting >= rows.least ||
           mb_fail(to->error, MB_BAD_INPUT,
                   "no film fits in %g s: even %dx%d marbles may take %.0f s; raise max-length",
                   episode->max_length, tried.target.lanes, tried.target.rows,
                   ceil(film_length(to, tried.odds.long_run)));
}

static bool choose_size(const brief *to, mb_design *design)
{
    const mb_machine *machine = to->episode->machine;
    mb_grid own = mb_picture_own_grid(to->picture);
    if (!machine->painted && is_possible(to, own.lanes, own.rows)) {
        if (!try_size(to, own.lanes, own.rows, design))
            return false;
        if (fits(to, design))
            return true;
        g_autofree char *text = g_strdup_printf(
            "the picture's own %dx%d pixels may take %.0f s, so it is reduced; raise max-length to "
            "keep them",
            own.lanes, own.rows, ceil(film_length(to, design->odds.long_run)));
        mb_note(to->run, text);
    }
    // Time hardly limits a painted picture, and a procedural one has no more detail to give.
    bool usual = machine->painted || own.aspect == 0;
    int marbles = usual ? machine->lanes.usual * machine->rows.usual : machine->max_marbles;
    return search_rows(to, most_rows(to, marbles), design);
}

static bool complete_size(const brief *to, mb_design *design)
{
    int lanes = to->episode->lanes, rows = to->episode->rows;
    mb_grid own = mb_picture_own_grid(to->picture);
    if ((!lanes || lanes == own.lanes) && (!rows || rows == own.rows) &&
        is_possible(to, own.lanes, own.rows))
        return try_size(to, own.lanes, own.rows, design);
    return try_size(to, lanes ? lanes : other_side(to, 0, rows),
                    rows ? rows : other_side(to, lanes, 0), design);
}

static void warn_of_length(const brief *to, const mb_design *design)
{
    double expected = film_length(to, design->odds.expected), limit = to->episode->max_length;
    g_autofree char *text = g_strdup_printf(
        "%dx%d marbles make a film of about %.0f s, which %s the max-length of %g s",
        design->target.lanes, design->target.rows, expected,
        expected > limit ? "is over" : "may run over", limit);
    mb_note(to->run, text);
}

static mb_picture *open_picture(const mb_episode *episode, mb_run run, mb_error *error)
{
    const char *name = episode->palette;
    g_autoptr(GArray) palette = name ? mb_palette_read(name, error) : NULL;
    if (name && !palette) {
        mb_settings_blame(&episode->settings, MB_KEY_PALETTE, error);
        return NULL;
    }
    mb_picture *picture =
        mb_picture_open(episode->picture, &episode->style, palette, run.workers, error);
    if (!picture)
        mb_settings_blame(&episode->settings, MB_KEY_PICTURE, error);
    return picture;
}

bool mb_design_create(const mb_episode *episode, mb_run run, mb_design *design, mb_error *error)
{
    *design = (mb_design){0};
    g_autoptr(mb_picture) picture = open_picture(episode, run, error);
    if (!picture)
        return false;
    const mb_machine *machine = episode->machine;
    brief to = {episode, picture, mb_picture_own_grid(picture).aspect, run, error};
    if (to.aspect == 0)
        to.aspect = machine->aspect(machine->lanes.usual, machine->rows.usual);
    bool sized = episode->lanes || episode->rows;
    // A procedural picture is drawn for the usual size, and gives way only to a limit that is set.
    if (!sized &&
        (!mb_is_procedural(episode->picture) || episode->settings.values[MB_KEY_MAX_LENGTH]))
        return choose_size(&to, design);
    if (!(sized ? complete_size(&to, design)
                : try_size(&to, machine->lanes.usual, machine->rows.usual, design)))
        return false;
    if (!fits(&to, design))
        warn_of_length(&to, design);
    return true;
}
