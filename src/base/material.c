#include "base/material.h"

const char *mb_material_name(mb_material material)
{
    static const char *const names[MB_MATERIAL_COUNT] = {"marble", "glass",  "brass",  "copper",
                                                         "steel",  "walnut", "rubber", "led"};
    return names[material];
}
