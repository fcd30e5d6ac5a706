// Cairo's pixels as the encoder takes them, several times as fast as ffmpeg converts them.
#pragma once

#include <stdint.h>

#include "base/isa.h"

// From words of 0x00RRGGBB to the planes Y, Cb and Cr of BT.709 in the limited range, the last two
// at half the width and height. Both sides are even.
typedef void mb_yuv_function(const uint32_t *pixels, int width, int height, uint8_t *planes);
mb_yuv_function MB_ISA_VARIANTS(mb_convert_to_yuv);
