cmake_minimum_required(VERSION 3.25)
project(marbles VERSION 0.1.0 LANGUAGES C)

if(NOT CMAKE_C_COMPILER_ID MATCHES "Clang")
  message(FATAL_ERROR "marbles needs clang for its vector types: set CMAKE_C_COMPILER=clang")
endif()
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

option(MARBLES_WERROR "Treat warnings as errors" OFF)
option(MARBLES_SANITIZE "Build with ASan and UBSan" OFF)
option(MARBLES_TESTS "Build the tests" ON)
option(MARBLES_PEERS "Build the benchmark for each peer engine that is installed" OFF)

set(CMAKE_C_STANDARD 17)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON) # the same objects go into libmarbles.so
# No fused multiply-add unless a target asks: a bake must not depend on the instruction set.
add_compile_options(-g -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes
                    -ffp-contract=off -fno-math-errno)
add_compile_definitions(_GNU_SOURCE)
include_directories(src)
if(MARBLES_WERROR)
  add_compile_options(-Werror)
endif()
if(MARBLES_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()

find_package(PkgConfig REQUIRED)
find_package(OpenMP REQUIRED)
pkg_check_modules(GLIB REQUIRED IMPORTED_TARGET GLOBAL gio-2.0)
include(cmake/modules.cmake)

file(GLOB modules CONFIGURE_DEPENDS src/*/CMakeLists.txt)
if(MARBLES_TESTS)
  enable_testing()
  pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET GLOBAL cmocka)
  file(GLOB suites CONFIGURE_DEPENDS tests/*/CMakeLists.txt)
endif()
foreach(list IN LISTS modules suites)
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
add_subdirectory(bench)
