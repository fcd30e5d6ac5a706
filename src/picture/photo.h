// A picture file, as it is meant to be seen, reduced to one colour a marble.
#pragma once

#include "picture/picture.h"

// Fills lanes * rows cells, row by row from the top left.
bool mb_photo_read(const mb_picture_options *options, mb_color *cells, mb_error *error);
