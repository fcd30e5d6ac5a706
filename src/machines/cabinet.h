// The walnut cabinet around a machine, and the brass frame around its picture. All of it is trim.
#pragma once

#include "machines/assembly.h"

// The picture stands on y = 0, centred on x = 0 and z = 0.
typedef struct {
    mb_bounds works; // all that the cabinet encloses
    float scale;     // of its mouldings: 1 suits a picture about 3 m wide
    float picture_half_width, picture_top;
    float face;       // z of the front of the picture's glass
    float back;       // z of the back wall's face
    float post_front; // z
} mb_cabinet;

// Encloses every part so far, and the origin.
mb_bounds mb_assembly_bounds(const mb_assembly *assembly);
// From the middle to the side posts.
float mb_cabinet_half_inside(const mb_cabinet *cabinet);

// A panelled front, with the picture set into it.
void mb_add_picture_frame(mb_assembly *assembly, const mb_cabinet *cabinet);
// The back, posts, top and plinth, and the landmark "machine".
void mb_add_carcass(mb_assembly *assembly, const mb_cabinet *cabinet);
