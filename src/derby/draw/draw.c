#include "derby/draw/draw.h"

#include <errno.h>
#include <glib.h>
#include <stdio.h>
#include <string.h>

#include "derby/draw/run_contest.h"
#include "derby/draw/secrets.h"
#include "text/text_file.h"

static bool write_text(const char *path, const char *text, int mode, mb_error *error)
{
    g_autoptr(GError) failure = NULL;
    return g_file_set_contents_full(path, text, -1,
                                    G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE,
                                    mode, &failure) ||
           mb_fail_to_set_contents(error, path, failure);
}

static bool check_absent(const char *path, mb_error *error)
{
    return !g_file_test(path, G_FILE_TEST_EXISTS) ||
           mb_fail(error, MB_BAD_INPUT, "%s already exists; use a new folder for each draw", path);
}

bool mb_commit_draw(mb_fair_draw *draw, const char *folder, const char *source, int64_t time,
                    int64_t now, mb_error *error)
{
    g_autofree char *commitment_path = g_build_filename(folder, MB_COMMITMENT_FILE, NULL);
    g_autofree char *secret_path = g_build_filename(folder, MB_SECRET_FILE, NULL);
    mb_digest secret;
    draw->hasher = mb_glib_hasher;
    if (!check_absent(commitment_path, error) || !check_absent(secret_path, error) ||
        !mb_random_secret(secret, error) || !mb_draw_commit(draw, source, time, now, secret, error))
        return false;
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return mb_fail(error, MB_BAD_INPUT, "cannot make %s: %s", folder, g_strerror(errno));
    g_autofree char *commitment = mb_draw_commitment(draw, error);
    if (commitment && write_text(secret_path, secret, 0600, error) &&
        write_text(commitment_path, commitment, 0666, error))
        return true;
    // Alone it is of no use, and would stand in the way of another try.
    (void)remove(secret_path);
    return false;
}

static bool read_draw(mb_fair_draw *draw, const char *path, mb_error *error)
{
    draw->hasher = mb_glib_hasher;
    g_autofree char *text = mb_read_text_file(path, MB_MAX_RECEIPT_BYTES, error);
    mb_error cause;
    return text && (mb_draw_read(draw, text, &cause) ||
                    mb_fail(error, cause.status, "%s: %s", path, cause.message));
}

static bool write_receipt(const mb_fair_draw *draw, const mb_contest *contest, const char *folder,
                          mb_error *error)
{
    g_autofree char *path = g_build_filename(folder, MB_RECEIPT_FILE, NULL);
    g_autofree char *receipt = mb_draw_receipt(draw, contest, error);
    if (!receipt)
        return false;
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return write_text(path, receipt, 0666, error);
    g_autofree char *earlier = mb_read_text_file(path, MB_MAX_RECEIPT_BYTES, error);
    return earlier &&
           (strcmp(earlier, receipt) == 0 ||
            mb_fail(error, MB_BAD_INPUT,
                    "%s holds another result; a draw has one value, so remove it only if that "
                    "one was mistyped",
                    path));
}

mb_contest *mb_run_draw(mb_fair_draw *draw, const char *folder, const char *value, mb_draw_run run,
                        mb_error *error)
{
    g_autofree char *commitment_path = g_build_filename(folder, MB_COMMITMENT_FILE, NULL);
    g_autofree char *secret_path = g_build_filename(folder, MB_SECRET_FILE, NULL);
    if (!read_draw(draw, commitment_path, error))
        return NULL;
    g_autofree char *secret = mb_read_text_file(secret_path, 1 << 10, error);
    if (!secret || !mb_draw_reveal(draw, secret, value, run.now, error))
        return NULL;
    mb_contest *contest =
        mb_run_contest(&draw->card, draw->library, run.workers, run.progress, error);
    if (contest && write_receipt(draw, contest, folder, error))
        return contest;
    mb_contest_destroy(contest);
    return NULL;
}

static char *read_published(const char *published, mb_error *error)
{
    return strspn(published, "0123456789abcdefABCDEF") == MB_DIGEST_DIGITS &&
                   !published[MB_DIGEST_DIGITS]
               ? g_strdup(published)
               : mb_read_text_file(published, MB_MAX_RECEIPT_BYTES, error);
}

mb_contest *mb_verify_draw(mb_fair_draw *draw, const char *path, const char *published,
                           mb_draw_run run, mb_error *error)
{
    g_autofree char *file = g_build_filename(
        path, g_file_test(path, G_FILE_TEST_IS_DIR) ? MB_RECEIPT_FILE : NULL, NULL);
    g_autofree char *commitment = published ? read_published(published, error) : NULL;
    if ((published && !commitment) || !read_draw(draw, file, error))
        return NULL;
    mb_error cause;
    mb_contest *contest = NULL;
    if (mb_draw_recheck(draw, commitment, run.now, &cause))
        contest = mb_run_contest(&draw->card, draw->library, run.workers, run.progress, &cause);
    if (contest && mb_draw_verify(draw, contest, &cause))
        return contest;
    mb_contest_destroy(contest);
    mb_set_error(error, cause.status, "%s does not verify: %s", file, cause.message);
    return NULL;
}
