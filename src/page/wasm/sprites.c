#include "page/wasm/page.h"

const mb_display *page_draw_marble(int color, int skin, float size)
{
    static mb_display display;
    mb_display_clear(&display);
    mb_display_marble(&display, (mb_marble_look){color, skin}, size / 2, size / 2 - 1, -0.5f, 1);
    return &display;
}

int page_sprite_size(int sprite)
{
    return mb_sprite_size(sprite);
}

uint8_t *page_shade_sprite(int sprite)
{
    uint8_t *pixels = page_allocate(4 * mb_sprite_size(sprite) * mb_sprite_size(sprite));
    if (pixels)
        mb_sprite_shade(sprite, pixels);
    return pixels;
}
