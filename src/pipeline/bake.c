#include "pipeline/bake.h"

#include <stdio.h>
#include <string.h>

#include "picture/png.h"
#include "pipeline/files.h"
#include "pipeline/inputs.h"
#include "pipeline/mark.h"
#include "pipeline/plan.h"
#include "pipeline/report.h"
#include "pipeline/staging.h"
#include "pipeline/stills.h"

#define STALL_FILE "stall.png"

typedef struct {
    const mb_episode *episode;
    mb_design design;
    char *hash; // of the inputs
    mb_run run;
    mb_bake_result *result;
} bake;

static bool simulate(const bake *self, const char *folder, mb_error *error)
{
    mb_bake_options options = mb_design_options(&self->design, self->episode, self->run);
    g_autofree char *picture = g_build_filename(folder, "picture_result.png", NULL);
    return mb_write_file(folder, MB_INPUTS_FILE, self->hash, strlen(self->hash), error) &&
           mb_write_target(self->episode, &self->design, folder, error) &&
           self->episode->machine->bake(&options, folder, self->run.progress, self->result,
                                        error) &&
           mb_png_write_mosaic(&self->result->picture, picture, error) &&
           mb_report_write(self->result, folder, error);
}

static bool is_finished(const mb_bake_result *result)
{
    return !result->stall &&
           (result->painted ? result->landed : result->correct) == result->marbles;
}

static bool keep_stalled(const bake *self, mb_staging *staging, const char *stalled,
                         mb_error *error)
{
    g_autofree char *out = g_build_filename(stalled, MB_OUT_FOLDER, NULL);
    g_autofree char *still = g_build_filename(out, STALL_FILE, NULL);
    if (!mb_inputs_save(self->episode, stalled, error) ||
        !mb_staging_commit_folder(staging, out, error))
        return false;
    (void)remove(still);
    return !self->result->stall ||
           mb_write_close_up(out, self->result->stall_place, self->run, still, error);
}

static bool fail_unfinished(const bake *self, mb_staging *staging, const char *stalled,
                            mb_error *error)
{
    const mb_bake_result *result = self->result;
    g_autofree char *tally = mb_report_tally(result);
    g_autofree char *outcome =
        g_strdup_printf("the machine %s after %.1f s with %s",
                        result->stall ? "stalled" : "stopped", result->duration, tally);
    if (!stalled)
        return mb_fail(error, MB_FAILED, "%s", outcome);
    mb_error cause;
    if (!keep_stalled(self, staging, stalled, &cause))
        return mb_fail(error, MB_FAILED, "%s, and the run was not kept whole: %s", outcome,
                       cause.message);
    g_autofree char *quoted = g_shell_quote(stalled);
    g_autofree char *place =
        g_strdup_printf(" %s/" MB_OUT_FOLDER "/" STALL_FILE " shows the place.", stalled);
    return mb_fail(error, MB_FAILED, "%s.%s To watch it: marbles render %s -o stalled.mp4", outcome,
                   result->stall ? place : "", quoted);
}

// If so, it fills the result.
static bool is_up_to_date(const bake *self, const char *out)
{
    g_autofree char *baked_hash = mb_read_file(out, MB_INPUTS_FILE);
    g_autofree char *report = g_build_filename(out, MB_REPORT_FILE, NULL);
    g_autofree char *text = mb_read_file(out, MB_REPORT_FILE);
    const mb_mosaic *target = &self->design.target;
    mb_bake_result earlier;
    // A size that was left to be chosen also depends on the film's flash and hold.
    if (g_strcmp0(baked_hash, self->hash) != 0 || !mb_may_keep(self->run, report) ||
        !mb_report_parse(text, &earlier) || !is_finished(&earlier) ||
        earlier.marbles != target->lanes * target->rows)
        return false;
    mb_error damage;
    mb_recording *recording = mb_recording_open(out, &damage);
    bool whole = recording != NULL;
    mb_recording_close(recording);
    if (whole)
        *self->result = earlier;
    return whole;
}

static bool bake_design(const bake *self, const char *out, const char *stalled, mb_error *error)
{
    g_autoptr(mb_staging) staging = mb_staging_for_folder(out, error);
    if (!staging)
        return false;
    if (is_up_to_date(self, out)) {
        mb_note(self->run, "the bake is up to date; --redo simulates it again");
        // A plan of other settings may have come between.
        return mb_write_target(self->episode, &self->design, out, error);
    }
    if (!simulate(self, staging->path, error))
        return false;
    return is_finished(self->result) ? mb_staging_commit_folder(staging, staging->target, error)
                                     : fail_unfinished(self, staging, stalled, error);
}

bool mb_bake_into(const mb_episode *episode, const char *out, const char *stalled, mb_run run,
                  mb_bake_result *result, mb_error *error)
{
    *result = (mb_bake_result){0};
    bake self = {.episode = episode, .run = run, .result = result};
    bool baked = mb_design_create(episode, run, &self.design, error) &&
                 (self.hash = mb_inputs_hash(episode, error)) &&
                 bake_design(&self, out, stalled, error);
    mb_design_destroy(&self.design);
    g_free(self.hash);
    return baked;
}

// The folder may be older than the episode, with somebody's files under names that a bake takes.
static bool check_first_bake(const char *out, mb_error *error)
{
    static const char *const taken[] = {MB_REPORT_FILE, MB_SOUNDTRACK_FILE, MB_PARTS_FOLDER};
    g_autofree char *baked_hash = mb_read_file(out, MB_INPUTS_FILE);
    for (int i = 0; !baked_hash && i < MB_COUNT(taken); i++) {
        g_autofree char *path = g_build_filename(out, taken[i], NULL);
        if (g_file_test(path, G_FILE_TEST_EXISTS))
            return mb_fail(error, MB_BAD_INPUT, "%s exists and marbles did not make it; move it",
                           path);
    }
    return true;
}

bool mb_bake(const char *folder, mb_run run, mb_bake_result *result, mb_error *error)
{
    *result = (mb_bake_result){0};
    g_autofree char *out = g_build_filename(folder, MB_OUT_FOLDER, NULL);
    g_autofree char *stalled = g_build_filename(folder, MB_STALLED_FOLDER, NULL);
    g_auto(mb_episode) episode = {0};
    int lock = -1;
    bool baked = mb_episode_read(folder, NULL, mb_machines, &episode, error) &&
                 mb_lock_folder(folder, true, &lock, error) && check_first_bake(out, error) &&
                 mb_bake_into(&episode, out, stalled, run, result, error);
    mb_unlock_folder(lock);
    return baked;
}
