// Decides which picture to draw next, and which to show. In motion it keeps a few small ones ahead
// of the clock; at rest it sharpens one.
#pragma once

#include "preview/easel.h"
#include "preview/player.h"

typedef struct {
    mb_easel *easel;
    bool drawing;
    mb_live_view asked;          // the last view given to the easel
    mb_governor *asker;          // what chose its size; NULL if it is sharp
    double changed;              // when a view that was not sharp was last asked for
    mb_governor governors[2][2]; // by whether it is traced, and whether the camera holds still
    GQueue waiting;              // of sketches, for their time to come
    mb_sketch *shown;            // NULL until the first is drawn
} mb_reel;

void mb_reel_create(mb_reel *reel);
void mb_reel_destroy(mb_reel *reel);
// `full` is the size of a sharp picture. `fresh` is set if `shown` has changed.
bool mb_reel_turn(mb_reel *reel, const mb_player *player, mb_size full, bool *fresh,
                  mb_error *error);
