include(wasm/wasm.cmake)

# Each folder adds a library, and names its portable files with marbles_add_wasm_sources.
file(GLOB parts CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS parts)
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()

marbles_add_wasm_sources(wasm/allocator.c wasm/format.c wasm/libc.c ../base/array.c
                         ../base/error.c ../base/isa.c ../base/trig.c)
get_property(sources GLOBAL PROPERTY MARBLES_WASM_SOURCES)
marbles_compile_wasm(objects ${sources})
add_custom_target(wasm_objects DEPENDS ${objects})
set_property(GLOBAL PROPERTY MARBLES_WASM_OBJECTS ${objects})
