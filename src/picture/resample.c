// An exact area average. libvips' kernels ring, which in linear light draws halos on dark edges.
#include "picture/resample.h"

// Where one cell lies along one side of the photo, in pixels.
typedef struct {
    double low, high;
    int first, end;
} span;

static span cell_span(double start, double length, int cell, int cells, int pixels)
{
    double low = start + length * cell / cells, high = start + length * (cell + 1) / cells;
    return (span){low, high, (int)fmax(low, 0), (int)fmin(ceil(high), pixels)};
}

// Of the cell, that a pixel covers.
static float share(span along, int pixel)
{
    double low = along.low > pixel ? along.low : pixel;
    double high = along.high < pixel + 1 ? along.high : pixel + 1;
    return (float)((high - low) / (along.high - along.low));
}

static mb_vec3 average(const mb_photo *photo, span across, span down, mb_vec3 background)
{
    mb_vec3 sum = 0;
    for (int y = down.first; y < down.end; y++) {
        const mb_vec3 *row = photo->light + (long)y * photo->width;
        mb_vec3 line = 0;
        for (int x = across.first; x < across.end; x++)
            line += (row[x] - background) * share(across, x);
        sum += line * share(down, y);
    }
    return background + sum;
}

void mb_resample(const mb_photo *photo, mb_crop crop, mb_color background, int columns, int rows,
                 mb_color *cells)
{
    mb_vec3 behind = mb_color_to_linear(background);
    for (int row = 0; row < rows; row++) {
        span down = cell_span(crop.top, crop.height, row, rows, photo->height);
        for (int column = 0; column < columns; column++) {
            span across = cell_span(crop.left, crop.width, column, columns, photo->width);
            *cells++ = mb_linear_to_color(average(photo, across, down, behind));
        }
    }
}
