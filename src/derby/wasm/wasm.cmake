# The WebAssembly build: plain clang and lld, over the few libc functions in this folder.

# Makes the files part of every WebAssembly module. The linker drops what a module does not use.
function(marbles_add_wasm_sources)
  foreach(source IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    set_property(GLOBAL APPEND PROPERTY MARBLES_WASM_SOURCES ${source})
  endforeach()
endfunction()

function(marbles_compile_wasm result)
  set(objects)
  foreach(source IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    cmake_path(GET source STEM stem)
    string(MD5 unique ${source})
    string(SUBSTRING ${unique} 0 6 unique)
    set(object ${CMAKE_CURRENT_BINARY_DIR}/${stem}-${unique}.wasm.o)
    add_custom_command(
      OUTPUT ${object}
      COMMAND ${CMAKE_C_COMPILER} --target=wasm32 -std=gnu17 -O2 -msimd128 -mbulk-memory
              -mnontrapping-fptoint -ffp-contract=off -fno-math-errno -Wall -Wextra -Wno-psabi
              -Werror=implicit-function-declaration -DMB_ISA=baseline -nostdlibinc
              -isystem ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/include -I${PROJECT_SOURCE_DIR}/src
              -MD -MF ${object}.d -c ${source} -o ${object}
      DEPENDS ${source}
      DEPFILE ${object}.d
      VERBATIM)
    list(APPEND objects ${object})
  endforeach()
  set(${result} ${objects} PARENT_SCOPE)
endfunction()

# Adds the target NAME, which links NAME.wasm in the current build folder from the shared sources
# and the files that follow. It imports nothing, and exports its memory and whatever is marked
# __attribute__((export_name("..."))). Call it from a folder that is added after src/derby.
function(marbles_add_wasm_module name)
  marbles_compile_wasm(own ${ARGN})
  get_property(shared GLOBAL PROPERTY MARBLES_WASM_OBJECTS)
  add_custom_command(
    OUTPUT ${name}.wasm
    COMMAND wasm-ld --no-entry --strip-all --stack-first -z stack-size=1048576 ${own} ${shared}
            -o ${name}.wasm
    DEPENDS ${own} ${shared} wasm_objects
    VERBATIM)
  add_custom_target(${name} ALL DEPENDS ${name}.wasm)
endfunction()
