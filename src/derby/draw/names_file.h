// Entrants from text, CSV or TSV. See mb_entrants_from_table for the notes.
#pragma once

#include "derby/names/entrants.h"

// "-" is standard input.
bool mb_read_names(const char *path, mb_entrants *entrants, mb_text *notes, mb_error *error);
