// Fits a palette to colours: k-means in Oklab, with the same result on every run.
#pragma once

#include "base/color.h"

// If there are no more than `limit` different colours, they are kept exactly. The palette runs
// from dark to light, without repeated or unused colours.
void mb_quantize(const mb_color *colors, int count, int limit, mb_palette *palette,
                 uint8_t *indices);
