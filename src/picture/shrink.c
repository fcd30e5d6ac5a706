#include "picture/shrink.h"

#include "base/color.h"
#include "picture/color_space.h"

// Each colour band's light, times the pixel's alpha.
typedef float light __attribute__((ext_vector_type(4)));

typedef struct {
    VipsImage *from, *to;
    int factor, colors;
    bool linear, has_alpha;
    float *curve;
    // Of the row of small pixels that is being filled.
    light *sums;
    float *alphas;
} shrinker;

// Inlined for each depth and number of colours, which is what makes it fast.
static inline __attribute__((always_inline)) void add_line(shrinker *self, const void *line,
                                                           bool deep, int colors)
{
    const uint8_t *bytes = line;
    const uint16_t *words = line;
    const float opaque = deep ? UINT16_MAX : UINT8_MAX;
    int bands = self->from->Bands, width = self->from->Xsize;
    for (int x = 0, column = 0; x < width; column++) {
        light sum = 0;
        float cover = 0;
        for (int end = MIN(x + self->factor, width); x < end; x++) {
            size_t at = (size_t)x * bands;
            light pixel = 0;
            for (int band = 0; band < colors; band++)
                pixel[band] = self->curve[deep ? words[at + band] : bytes[at + band]];
            float alpha = self->has_alpha
                              ? (float)(deep ? words[at + colors] : bytes[at + colors]) / opaque
                              : 1;
            sum += pixel * alpha;
            cover += alpha;
        }
        self->sums[column] += sum;
        self->alphas[column] += cover;
    }
}

static uint16_t to_number(float share)
{
    return (uint16_t)(mb_clamp(share, 0, 1) * UINT16_MAX + 0.5f);
}

static void finish_row(shrinker *self, int row, int lines)
{
    uint16_t *number = (uint16_t *)VIPS_IMAGE_ADDR(self->to, 0, row);
    for (int column = 0; column < self->to->Xsize; column++) {
        float cover = self->alphas[column];
        light mean = self->sums[column] / mb_max(cover, 1e-9f);
        for (int band = 0; band < self->colors; band++)
            *number++ = to_number(self->linear ? mean[band] : mb_linear_to_srgb(mean[band]));
        int across = MIN(self->factor, self->from->Xsize - column * self->factor);
        if (self->has_alpha)
            *number++ = to_number(cover / (float)(across * lines));
        self->sums[column] = 0;
        self->alphas[column] = 0;
    }
}

static int add_strip(VipsRegion *region, VipsRect *strip, void *context)
{
    shrinker *self = context;
    bool deep = self->from->BandFmt == VIPS_FORMAT_USHORT;
    for (int y = strip->top; y < VIPS_RECT_BOTTOM(strip); y++) {
        const void *line = VIPS_REGION_ADDR(region, 0, y);
        if (!deep && self->colors == 3)
            add_line(self, line, false, 3);
        else
            add_line(self, line, deep, self->colors);
        if ((y + 1) % self->factor == 0 || y + 1 == self->from->Ysize)
            finish_row(self, y / self->factor, y % self->factor + 1);
    }
    return 0;
}

static bool make_small(shrinker *self)
{
    VipsImage *from = self->from, *to = self->to;
    // This copies the metadata, and ties `to` to `from` only for as long as both live.
    if (vips_image_pipelinev(to, VIPS_DEMAND_STYLE_ANY, from, NULL))
        return false;
    vips_image_init_fields(to, (from->Xsize - 1) / self->factor + 1,
                           (from->Ysize - 1) / self->factor + 1, self->colors + self->has_alpha,
                           VIPS_FORMAT_USHORT, VIPS_CODING_NONE,
                           self->colors == 1   ? VIPS_INTERPRETATION_GREY16
                           : self->colors == 3 ? VIPS_INTERPRETATION_RGB16
                                               : VIPS_INTERPRETATION_CMYK,
                           1, 1);
    return vips_image_write_prepare(to) == 0;
}

VipsImage *mb_shrink(VipsImage *image, int factor, bool linear)
{
    g_autoptr(mb_image) small = vips_image_new_memory();
    int colors = mb_color_bands(image);
    shrinker self = {image, small, factor, colors, linear, .has_alpha = image->Bands > colors};
    if (!make_small(&self))
        return NULL;
    self.curve =
        mb_light_table(image->BandFmt == VIPS_FORMAT_USHORT ? UINT16_MAX : UINT8_MAX, linear);
    self.sums = g_new0(light, small->Xsize);
    self.alphas = g_new0(float, small->Xsize);
    bool read = vips_sink_disc(image, add_strip, &self) == 0;
    g_free(self.curve);
    g_free(self.sums);
    g_free(self.alphas);
    return read ? g_steal_pointer(&small) : NULL;
}
