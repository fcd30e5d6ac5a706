#include "picture/color_space.h"

#include "base/color.h"

bool mb_loaded_by(VipsImage *image, const char *format)
{
    const char *loader;
    return vips_image_get_typeof(image, VIPS_META_LOADER) &&
           vips_image_get_string(image, VIPS_META_LOADER, &loader) == 0 &&
           g_str_has_prefix(loader, format);
}

static bool is_grey_or_rgb(VipsImage *image)
{
    switch (image->Type) {
    case VIPS_INTERPRETATION_MULTIBAND:
    case VIPS_INTERPRETATION_B_W:
    case VIPS_INTERPRETATION_GREY16:
    case VIPS_INTERPRETATION_RGB:
    case VIPS_INTERPRETATION_sRGB:
    case VIPS_INTERPRETATION_RGB16:
    case VIPS_INTERPRETATION_scRGB:
        return image->Coding == VIPS_CODING_NONE;
    default:
        return false;
    }
}

bool mb_is_float_tiff(VipsImage *image)
{
    return vips_band_format_isfloat(image->BandFmt) && mb_loaded_by(image, "tiff") &&
           is_grey_or_rgb(image);
}

bool mb_is_cmyk(VipsImage *image)
{
    return image->Type == VIPS_INTERPRETATION_CMYK && image->Bands >= 4;
}

bool mb_has_profile(VipsImage *image)
{
    const void *profile;
    size_t size;
    return vips_image_get_typeof(image, VIPS_META_ICC_NAME) &&
           vips_image_get_blob(image, VIPS_META_ICC_NAME, &profile, &size) == 0 &&
           vips_icc_is_compatible_profile(image, profile, size);
}

int mb_color_bands(VipsImage *image)
{
    return mb_is_cmyk(image) ? 4 : image->Bands < 3 ? 1 : 3;
}

VipsImage *mb_to_whole_numbers(VipsImage *image, double float_white)
{
    g_autoptr(mb_image) step = NULL;
    VipsImage *numbers = NULL;
    if (mb_is_float_tiff(image)) {
        if (vips_linear1(image, &step, UINT16_MAX / float_white, 0.5, NULL) == 0)
            (void)vips_cast_ushort(step, &numbers, NULL);
    } else if (vips_band_format_isint(image->BandFmt) &&
               (is_grey_or_rgb(image) || mb_is_cmyk(image))) {
        bool shallow = vips_band_format_is8bit(image->BandFmt);
        (void)vips_cast(image, &numbers, shallow ? VIPS_FORMAT_UCHAR : VIPS_FORMAT_USHORT, "shift",
                        TRUE, NULL);
    } else if (vips_colourspace(image, &step, VIPS_INTERPRETATION_sRGB, NULL) == 0 &&
               vips_cast_uchar(step, &numbers, NULL) == 0) {
        vips_image_remove(numbers, VIPS_META_ICC_NAME); // it described the numbers that are gone
    }
    return numbers;
}

VipsImage *mb_to_srgb(VipsImage *image)
{
    VipsImage *srgb = NULL;
    bool cmyk = mb_is_cmyk(image);
    // Without the compensation, a print profile's black comes out grey.
    if (cmyk || mb_has_profile(image))
        (void)vips_icc_transform(image, &srgb, "srgb", "embedded", TRUE, "input_profile",
                                 cmyk ? "cmyk" : "srgb", "black_point_compensation", TRUE, "depth",
                                 16, NULL);
    else
        (void)vips_colourspace(image, &srgb, VIPS_INTERPRETATION_RGB16, NULL);
    return srgb;
}

float *mb_light_table(int white, bool linear)
{
    float *light = g_new(float, white + 1);
    for (int number = 0; number <= white; number++) {
        float share = (float)number / (float)white;
        light[number] = linear ? share : mb_srgb_to_linear(share);
    }
    return light;
}
