# baked.txt becomes the string mb_builtin_bake.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS baked.txt)
file(READ baked.txt text HEX)
string(REGEX REPLACE ".." "\\\\x\\0" text ${text})
file(CONFIGURE OUTPUT builtin_bake.c @ONLY CONTENT [[
#include "derby/art/art.h"

const char mb_builtin_bake[] = "@text@";
]])

set(portable art.c band.c camera.c display.c faces.c labels.c paint_order.c people.c plane.c
             receding.c show.c sky.c sprite.c theme.c tower.c walls.c
             ${CMAKE_CURRENT_BINARY_DIR}/builtin_bake.c)
marbles_add_wasm_sources(${portable})
add_library(mb_derby_art STATIC ${portable})
target_link_libraries(mb_derby_art PUBLIC mb_derby_kernel)

add_library(mb_derby_art_bake STATIC bake/bake.c bake/copies.c bake/file.c bake/measure.c
                                     bake/nearby.c bake/profile.c bake/room.c bake/sides.c
                                     bake/survey.c)
target_link_libraries(mb_derby_art_bake PUBLIC mb_derby_art PkgConfig::GLIB
                                        PRIVATE mb_derby_series OpenMP::OpenMP_C)
