#include "picture/photo.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "picture/libvips.h"
#include "picture/resample.h"

static bool check_file(const char *path, mb_error *error)
{
    struct stat status;
    if (stat(path, &status) != 0 || access(path, R_OK) != 0)
        return mb_fail(error, MB_BAD_INPUT, "cannot open the picture %s: %s; check the path", path,
                       g_strerror(errno));
    if (!S_ISREG(status.st_mode))
        return mb_fail(error, MB_BAD_INPUT, "%s is not a file; name a picture file", path);
    if (status.st_size == 0)
        return mb_fail(error, MB_BAD_INPUT, "%s is empty; copy or save the picture again", path);
    return true;
}

static bool fail_unreadable(const char *path, const char *fault, mb_error *error)
{
    g_autofree char *cause = mb_vips_take_error();
    return mb_fail(error, MB_BAD_INPUT, "%s is %s (%s); copy it again, or save it as PNG or JPEG",
                   path, fault, cause);
}

// Some loaders need a file's name, but libvips takes a final `[...]` in one for options.
static VipsSource *open_source(const char *path)
{
    if (!g_str_has_suffix(path, "]"))
        return vips_source_new_from_file(path);
    int file = open(path, O_RDONLY | O_CLOEXEC);
    VipsSource *source = vips_source_new_from_descriptor(file);
    close(file);
    return source;
}

// Reads only the header.
static bool open_image(const char *path, VipsImage **image, mb_error *error)
{
    VipsSource *source = open_source(path);
    *image = source ? vips_image_new_from_source(source, "", "access", VIPS_ACCESS_SEQUENTIAL,
                                                 "fail_on", VIPS_FAIL_ON_ERROR, NULL)
                    : NULL;
    g_clear_object(&source);
    if (!*image)
        return fail_unreadable(path, "truncated or not a picture", error);
    int width = vips_image_get_width(*image), height = vips_image_get_height(*image);
    if ((double)width * height > MB_PICTURE_MAX_MEGAPIXELS * 1e6)
        return mb_fail(error, MB_BAD_INPUT,
                       "%s is %dx%d, over the limit of %d megapixels; save a smaller copy", path,
                       width, height, MB_PICTURE_MAX_MEGAPIXELS);
    return true;
}

static bool has_usable_profile(VipsImage *image)
{
    const void *profile;
    size_t size;
    return vips_image_get_typeof(image, VIPS_META_ICC_NAME) &&
           vips_image_get_blob(image, VIPS_META_ICC_NAME, &profile, &size) == 0 &&
           vips_icc_is_compatible_profile(image, profile, size);
}

// A floating-point TIFF is opaque at 1, but libvips 8.14 converts it as if it were opaque at 255.
static bool has_unit_alpha(VipsImage *image)
{
    const char *loader;
    return VIPS_MINOR_VERSION == 14 &&
           vips_image_get_interpretation(image) == VIPS_INTERPRETATION_scRGB &&
           vips_image_get_bands(image) == 4 &&
           vips_image_get_string(image, VIPS_META_LOADER, &loader) == 0 &&
           g_str_has_prefix(loader, "tiff");
}

// Leaves sRGB, with alpha if there is any, in 16-bit numbers that run from 0 to `white`.
static VipsImage *to_srgb(VipsObject *scope, VipsImage *image, int *white)
{
    VipsImage **steps = (VipsImage **)vips_object_local_array(scope, 4);
    bool deep = vips_image_get_format(image) == VIPS_FORMAT_USHORT;
    *white = deep ? UINT16_MAX : UINT8_MAX;
    if (has_unit_alpha(image)) {
        if (vips_linear(image, &steps[3], (double[]){1, 1, 1, UINT8_MAX}, (double[4]){0}, 4, NULL))
            return NULL;
        image = steps[3];
    }
    bool cmyk = vips_image_guess_interpretation(image) == VIPS_INTERPRETATION_CMYK;
    if (cmyk ||
        (vips_band_format_isint(vips_image_get_format(image)) && has_usable_profile(image))) {
        // Without the compensation, a print profile's black comes out grey.
        if (vips_icc_transform(image, &steps[0], "srgb", "embedded", TRUE, "input_profile",
                               cmyk ? "cmyk" : "srgb", "black_point_compensation", TRUE, "depth",
                               deep ? 16 : 8, NULL))
            return NULL;
        image = steps[0];
    }
    if (vips_colourspace(image, &steps[1],
                         deep ? VIPS_INTERPRETATION_RGB16 : VIPS_INTERPRETATION_sRGB, NULL) ||
        vips_cast_ushort(steps[1], &steps[2], NULL))
        return NULL;
    return steps[2];
}

// Turning the cells rather than the picture lets the picture stream through in little memory.
static bool turn_upright(VipsObject *scope, mb_grid grid, int orientation, mb_color *cells)
{
    VipsImage **steps = (VipsImage **)vips_object_local_array(scope, 2);
    size_t size = sizeof *cells * grid.columns * grid.rows;
    steps[0] =
        vips_image_new_from_memory(cells, size, grid.columns, grid.rows, 3, VIPS_FORMAT_UCHAR);
    if (!steps[0])
        return false;
    vips_image_set_int(steps[0], VIPS_META_ORIENTATION, orientation);
    if (vips_autorot(steps[0], &steps[1], NULL))
        return false;
    g_autofree void *upright = vips_image_write_to_memory(steps[1], NULL);
    if (upright)
        memcpy(cells, upright, size);
    return upright != NULL;
}

static bool reduce(VipsImage *image, const mb_picture_options *options, mb_color *cells)
{
    g_autoptr(mb_image) owner = vips_image_new();
    VipsObject *scope = VIPS_OBJECT(owner);
    mb_grid grid = vips_image_get_orientation_swap(image)
                       ? (mb_grid){options->rows, options->lanes, 1.0 / options->aspect}
                       : (mb_grid){options->lanes, options->rows, options->aspect};
    int white;
    VipsImage *srgb = to_srgb(scope, image, &white);
    return srgb && mb_resample(srgb, white, grid, cells) &&
           turn_upright(scope, grid, vips_image_get_orientation(image), cells);
}

bool mb_photo_read(const mb_picture_options *options, mb_color *cells, mb_error *error)
{
    if (!check_file(options->source, error))
        return false;
    mb_vips_start();
    vips_concurrency_set(options->workers);
    g_autoptr(mb_image) image = NULL;
    return open_image(options->source, &image, error) &&
           (reduce(image, options, cells) ||
            fail_unreadable(options->source, "truncated or damaged", error));
}
