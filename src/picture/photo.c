#include "picture/photo.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "picture/color_space.h"
#include "picture/picture.h"
#include "picture/shrink.h"

enum {
    WORKING_PIXELS = 1 << 20,
    DRAWING_SIDE = 1000, // pixels along a vector drawing, whatever size it claims
};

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

// Some loaders need a file's name. But libvips takes a final `[...]` in one for options, and to
// ImageMagick, which reads BMP and others for it, a first `@`, `|` or `format:` has a meaning.
static VipsSource *open_source(const char *path)
{
    g_autofree char *dotted = g_strconcat(g_path_is_absolute(path) ? "" : "./", path, NULL);
    if (!g_str_has_suffix(path, "]"))
        return vips_source_new_from_file(dotted);
    int file = open(path, O_RDONLY | O_CLOEXEC);
    VipsSource *source = vips_source_new_from_descriptor(file);
    close(file);
    return source;
}

// Reads only the header. A `scale` other than 1 is for the loaders that have that option.
static VipsImage *open_image(const char *path, double scale)
{
    VipsSource *source = open_source(path);
    VipsImage *image = source ? vips_image_new_from_source(
                                    source, "", "access", VIPS_ACCESS_SEQUENTIAL, "fail_on",
                                    VIPS_FAIL_ON_ERROR, scale == 1 ? NULL : "scale", scale, NULL)
                              : NULL;
    g_clear_object(&source);
    return image;
}

static double pixel_count(VipsImage *image)
{
    return (double)image->Xsize * image->Ysize;
}

static double loading_scale(VipsImage *header)
{
    if (mb_loaded_by(header, "svg") || mb_loaded_by(header, "pdf"))
        return (double)DRAWING_SIDE / MAX(header->Xsize, header->Ysize);
    // WebP cannot stream, but it can decode straight to a smaller size.
    return mb_loaded_by(header, "webp") ? fmin(1, sqrt(16 * WORKING_PIXELS / pixel_count(header)))
                                        : 1;
}

static bool open_checked(const char *path, VipsImage **image, mb_error *error)
{
    *image = open_image(path, 1);
    double scale = *image ? loading_scale(*image) : 1;
    if (scale != 1) {
        g_object_unref(*image);
        *image = open_image(path, scale);
    }
    if (!*image)
        return fail_unreadable(path, "truncated or not a picture", error);
    return pixel_count(*image) <= MB_PICTURE_MAX_MEGAPIXELS * 1e6 ||
           mb_fail(error, MB_BAD_INPUT,
                   "%s is %dx%d, over the limit of %d megapixels; save a smaller copy", path,
                   (*image)->Xsize, (*image)->Ysize, MB_PICTURE_MAX_MEGAPIXELS);
}

// A floating-point TIFF does not say what number is white. It is 1, for linear light, unless the
// file is so much brighter that it must hold the numbers of an 8-bit or 16-bit picture.
static bool find_float_white(const char *path, double *white)
{
    g_autoptr(mb_image) image = open_image(path, 1);
    double mean;
    if (!image || vips_avg(image, &mean, NULL))
        return false;
    *white = mean > UINT8_MAX ? UINT16_MAX : mean > 4 ? UINT8_MAX : 1;
    return true;
}

static bool lay_on(VipsImage *srgb, bool linear, mb_color background, mb_photo *photo)
{
    g_autofree uint16_t *numbers = vips_image_write_to_memory(srgb, NULL);
    if (!numbers)
        return false;
    size_t count = (size_t)srgb->Xsize * srgb->Ysize;
    *photo = (mb_photo){srgb->Xsize, srgb->Ysize, g_new(mb_vec3, count)};
    g_autofree float *light = mb_light_table(UINT16_MAX, linear);
    mb_vec3 behind = mb_color_to_linear(background);
    for (size_t i = 0; i < count; i++) {
        const uint16_t *pixel = numbers + i * srgb->Bands;
        float alpha = srgb->Bands > 3 ? (float)pixel[3] / UINT16_MAX : 1;
        photo->light[i] = MB_VEC3(light[pixel[0]], light[pixel[1]], light[pixel[2]]) * alpha +
                          behind * (1 - alpha);
    }
    return true;
}

// Shrinking comes first: a large photo then streams through, and only its small copy is converted
// by its profile and turned upright.
static bool develop(const char *path, VipsImage *image, mb_color background, mb_photo *photo)
{
    double white = 0;
    if (mb_is_float_tiff(image) && !find_float_white(path, &white))
        return false;
    g_autoptr(mb_image) numbers = mb_to_whole_numbers(image, white);
    if (!numbers)
        return false;
    bool linear = white == 1;
    int factor = (int)ceil(sqrt(pixel_count(image) / WORKING_PIXELS));
    g_autoptr(mb_image) small = mb_shrink(numbers, factor, linear || mb_is_cmyk(numbers));
    g_autoptr(mb_image) srgb = small ? mb_to_srgb(small) : NULL;
    g_autoptr(mb_image) upright = NULL;
    return srgb && vips_autorot(srgb, &upright, NULL) == 0 &&
           lay_on(upright, linear && !mb_has_profile(small), background, photo);
}

bool mb_photo_read(const char *path, mb_color background, int workers, mb_photo *photo,
                   mb_error *error)
{
    if (!check_file(path, error))
        return false;
    mb_vips_start();
    vips_error_clear(); // some loaders leave complaints behind when they succeed
    vips_concurrency_set(workers);
    g_autoptr(mb_image) image = NULL;
    return open_checked(path, &image, error) &&
           (develop(path, image, background, photo) ||
            fail_unreadable(path, "truncated or damaged", error));
}
