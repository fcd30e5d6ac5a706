# Makes libNAME.so, which holds the folders that it USES and exports only the public calls.
function(add_public_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES")
  set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
  add_library(lib${name} SHARED ${arg_SOURCES})
  # Until version 1, each minor version may change the interface.
  set_target_properties(lib${name} PROPERTIES OUTPUT_NAME ${name} EXPORT_NAME ${name}
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} LINK_DEPENDS ${exports})
  target_include_directories(lib${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  target_link_libraries(lib${name} PRIVATE ${arg_USES})
  target_link_options(lib${name} PRIVATE LINKER:--version-script=${exports})
endfunction()

set(solver marbles.c options.c spacing.c)
add_public_library(marbles SOURCES ${solver} episode.c USES mb_physics mb_pipeline)
# For a game, which has no use for libvips, Pango and the rest.
add_public_library(marbles-solver SOURCES ${solver} USES mb_physics)
