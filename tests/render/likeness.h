// PSNR and SSIM between two frames of sRGB bytes, as ffmpeg's filters work them out on RGB.
#pragma once

#include <math.h>
#include <stdint.h>

enum {
    LIKENESS_SIDE = 8, // of the squares that SSIM compares
    LIKENESS_STEP = 4, // between them
};

typedef struct {
    double squared_error, ssim; // sums of the squares' means
    int squares;
} likeness;

// `a` and `b` point at a square's first pixel, in frames `width` pixels wide.
static inline void compare_square(likeness *sums, const uint8_t *a, const uint8_t *b, int width)
{
    const double count = LIKENESS_SIDE * LIKENESS_SIDE;
    const double c1 = 0.01 * 0.01 * 255 * 255 * count,
                 c2 = 0.03 * 0.03 * 255 * 255 * count * (count - 1);
    for (int channel = 0; channel < 3; channel++) {
        double sum_a = 0, sum_b = 0, squares = 0, products = 0;
        for (int i = 0; i < count; i++) {
            int at = 3 * (i / LIKENESS_SIDE * width + i % LIKENESS_SIDE) + channel;
            sum_a += a[at];
            sum_b += b[at];
            squares += a[at] * a[at] + b[at] * b[at];
            products += a[at] * b[at];
        }
        double means = sum_a * sum_a + sum_b * sum_b;
        sums->squared_error += (squares - 2 * products) / (3 * count);
        sums->ssim += (2 * sum_a * sum_b + c1) * (2 * (products * count - sum_a * sum_b) + c2) /
                      (3 * (means + c1) * (squares * count - means + c2));
    }
    sums->squares++;
}

static inline likeness compare_frames(const uint8_t *a, const uint8_t *b, int width, int height)
{
    likeness sums = {0};
    for (int y = 0; y + LIKENESS_SIDE <= height; y += LIKENESS_STEP)
        for (int x = 0; x + LIKENESS_SIDE <= width; x += LIKENESS_STEP)
            compare_square(&sums, a + 3 * (y * width + x), b + 3 * (y * width + x), width);
    return sums;
}

static inline double psnr_of(likeness sums)
{
    return 10 * log10(255.0 * 255 * sums.squares / fmax(sums.squared_error, 1e-9));
}

static inline double ssim_of(likeness sums)
{
    return sums.ssim / sums.squares;
}
