// A replay link holds a whole card in its fragment, which a browser never sends to the host:
//   #race=KERNEL.BOARD.MODE.SEED.WINNERS.ENTRANTS.CHECK
#pragma once

#include "derby/names/contest.h"

// `base` is the page's address. The caller frees the link.
char *mb_link_write(const mb_card *card, const mb_library *library, const char *base,
                    mb_error *error);
// Takes a whole link or its fragment, and fills a zeroed card. It refuses a link that is damaged
// or from another version. Clear the card's entrants afterwards, whether it fails or not.
bool mb_link_read(const char *link, const mb_library *library, mb_card *card, mb_error *error);

// Fails unless these are the versions of this kernel and library. `board` starts with 16 hex
// digits, and `what` is "link", "receipt" or the like.
bool mb_check_version(const char *what, int kernel, const char *board, const mb_library *library,
                      mb_error *error);
// False unless the text is a mode's name and then the byte `end`.
bool mb_take_mode(const char **text, char end, mb_mode *mode);
