# modules/*.module become the array mb_builtin_modules.
file(GLOB files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/modules/*.module)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
list(LENGTH files count)
set(entries)
foreach(file IN LISTS files)
  cmake_path(GET file FILENAME name)
  file(READ ${file} text HEX)
  string(REGEX REPLACE ".." "\\\\x\\0" text ${text})
  string(APPEND entries "    {\"modules/${name}\", \"${text}\"},\n")
endforeach()
file(CONFIGURE OUTPUT builtin_modules.c @ONLY CONTENT [[
#include "derby/board/library.h"

const int mb_builtin_module_count = @count@;
const mb_module_text mb_builtin_modules[] = {
@entries@};
]])

set(portable board.c grid.c library.c outline.c parse.c traps.c words.c
             ${CMAKE_CURRENT_BINARY_DIR}/builtin_modules.c)
marbles_add_wasm_sources(${portable})
add_library(mb_derby_board STATIC ${portable} folder.c)
target_link_libraries(mb_derby_board PUBLIC mb_base mb_text_file PRIVATE PkgConfig::GLIB)
