// An exact area average. libvips' kernels ring, which in linear light draws halos on dark edges.
#include "picture/resample.h"

// Where the cells lie along one side of the picture, in pixels.
typedef struct {
    double start, pitch;
    int cells, pixels;
} axis;

typedef struct {
    axis x, y;
    int bands, white;
    float *linear; // of each stored number
    double (*sums)[3];
} average;

static axis centre(int pixels, double used, int cells)
{
    return (axis){(pixels - used) / 2, used / cells, cells, pixels};
}

// The share of a cell that a pixel covers; not positive if they are apart.
static double share(const axis *along, int cell, int pixel)
{
    double low = along->start + cell * along->pitch;
    return (MIN(low + along->pitch, pixel + 1.0) - MAX(low, (double)pixel)) / along->pitch;
}

static mb_vec3 pixel_light(const average *self, const uint16_t *pixel)
{
    mb_vec3 color = {self->linear[pixel[0]], self->linear[pixel[1]], self->linear[pixel[2]]};
    if (self->bands == 3)
        return color;
    float alpha = (float)pixel[3] / (float)self->white;
    return color * alpha + (1 - alpha);
}

static void add_line(average *self, const uint16_t *line, int row, double weight)
{
    for (int column = 0; column < self->x.cells; column++) {
        double low = self->x.start + column * self->x.pitch;
        int end = MIN((int)ceil(low + self->x.pitch), self->x.pixels);
        mb_vec3 sum = 0;
        for (int x = MAX((int)low, 0); x < end; x++)
            sum += pixel_light(self, line + (size_t)x * self->bands) *
                   (float)share(&self->x, column, x);
        for (int band = 0; band < 3; band++)
            self->sums[row * self->x.cells + column][band] += weight * sum[band];
    }
}

static int add_strip(VipsRegion *region, VipsRect *strip, void *context)
{
    average *self = context;
    for (int y = strip->top; y < VIPS_RECT_BOTTOM(strip); y++) {
        for (int row = 0; row < self->y.cells; row++) {
            double weight = share(&self->y, row, y);
            if (weight > 0)
                add_line(self, (const uint16_t *)VIPS_REGION_ADDR(region, 0, y), row, weight);
        }
    }
    return 0;
}

bool mb_resample(VipsImage *image, int white, mb_grid grid, mb_color *cells)
{
    int width = vips_image_get_width(image), height = vips_image_get_height(image);
    double used_width = MIN((double)width, height * grid.aspect);
    int count = grid.columns * grid.rows;
    average self = {
        .x = centre(width, used_width, grid.columns),
        .y = centre(height, used_width / grid.aspect, grid.rows),
        .bands = vips_image_get_bands(image),
        .white = white,
        .linear = g_new(float, UINT16_MAX + 1),
        .sums = g_malloc0_n(count, sizeof *self.sums),
    };
    for (int stored = 0; stored <= UINT16_MAX; stored++)
        self.linear[stored] = stored < white ? mb_srgb_to_linear((float)stored / white) : 1;
    bool read = vips_sink_disc(image, add_strip, &self) == 0;
    for (int i = 0; i < count; i++)
        cells[i] = mb_linear_to_color(MB_VEC3(self.sums[i][0], self.sums[i][1], self.sums[i][2]));
    g_free(self.linear);
    g_free(self.sums);
    return read;
}
