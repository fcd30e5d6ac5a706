#include "video/yuv.h"

#include <stddef.h>

// The shares of red and blue in luma.
#define KR 0.2126f
#define KB 0.0722f

static float luma_of(float red, float green, float blue)
{
    return KR * red + (1 - KR - KB) * green + KB * blue;
}

static void luma_row(const uint32_t *restrict pixels, int count, uint8_t *restrict luma)
{
    for (int x = 0; x < count; x++) {
        int32_t pixel = (int32_t)pixels[x];
        float level = luma_of(pixel >> 16 & 255, pixel >> 8 & 255, pixel & 255);
        luma[x] = (uint8_t)(16.5f + level * (219.f / 255));
    }
}

// Each sample is the mean of four pixels. Red and blue are summed together, in one word.
static void chroma_row(const uint32_t *restrict upper, const uint32_t *restrict lower,
                       ptrdiff_t count, uint8_t *restrict cb, uint8_t *restrict cr)
{
    for (ptrdiff_t x = 0; x < count; x++) {
        const uint32_t four[] = {upper[2 * x], upper[2 * x + 1], lower[2 * x], lower[2 * x + 1]};
        int32_t outer = 0, middle = 0;
        for (int i = 0; i < 4; i++) {
            outer += (int32_t)(four[i] & 0xff00ff);
            middle += (int32_t)(four[i] & 0xff00);
        }
        float red = outer >> 16, blue = outer & 0xffff, level = luma_of(red, middle >> 8, blue);
        cb[x] = (uint8_t)(128.5f + (blue - level) * (112 / (4 * 255 * (1 - KB))));
        cr[x] = (uint8_t)(128.5f + (red - level) * (112 / (4 * 255 * (1 - KR))));
    }
}

void MB_ISA_NAME(mb_convert_to_yuv)(const uint32_t *pixels, int width, int height, uint8_t *planes)
{
    size_t area = (size_t)width * height;
    for (size_t first = 0; first < area; first += 2 * (size_t)width) {
        uint8_t *cb = planes + area + first / 4;
        luma_row(pixels + first, 2 * width, planes + first);
        chroma_row(pixels + first, pixels + first + width, width / 2, cb, cb + area / 4);
    }
}
