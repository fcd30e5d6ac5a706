// The system's random source, and GLib's hashes.
#pragma once

#include "derby/receipt/receipt.h"

extern const mb_hasher mb_glib_hasher;

bool mb_random_seed(uint64_t *seed, mb_error *error);
bool mb_random_secret(mb_digest secret, mb_error *error);
