#include "derby/draw/secrets.h"

#include <errno.h>
#include <glib.h>
#include <string.h>
#include <unistd.h>

static void sha256(const char *message, mb_digest digest)
{
    g_autofree char *hex = g_compute_checksum_for_string(G_CHECKSUM_SHA256, message, -1);
    g_strlcpy(digest, hex, sizeof(mb_digest));
}

static void hmac_sha256(const char *key, const char *message, mb_digest digest)
{
    g_autofree char *hex =
        g_compute_hmac_for_string(G_CHECKSUM_SHA256, (const guchar *)key, strlen(key), message, -1);
    g_strlcpy(digest, hex, sizeof(mb_digest));
}

const mb_hasher mb_glib_hasher = {sha256, hmac_sha256};

static bool fill_at_random(void *bytes, size_t size, mb_error *error)
{
    return getentropy(bytes, size) == 0 ||
           mb_fail(error, MB_FAILED, "cannot read the system's random source: %s",
                   g_strerror(errno));
}

bool mb_random_seed(uint64_t *seed, mb_error *error)
{
    if (!fill_at_random(seed, sizeof *seed, error))
        return false;
    *seed &= MB_MAX_SEED;
    return true;
}

bool mb_random_secret(mb_digest secret, mb_error *error)
{
    uint8_t bytes[MB_DIGEST_DIGITS / 2];
    if (!fill_at_random(bytes, sizeof bytes, error))
        return false;
    for (int i = 0; i < MB_COUNT(bytes); i++)
        g_snprintf(secret + 2 * i, 3, "%02x", bytes[i]);
    return true;
}
