# `marbles bench race` runs Chipmunk2D too where it is installed. It is linked statically, so the
# program needs nothing more to run.
add_library(race_peer INTERFACE)
target_include_directories(race_peer INTERFACE ${PROJECT_SOURCE_DIR})
find_library(CHIPMUNK_LIBRARY libchipmunk.a)
if(CHIPMUNK_LIBRARY)
  add_library(chipmunk_race STATIC chipmunk.c)
  target_compile_definitions(chipmunk_race PUBLIC MARBLES_HAS_CHIPMUNK)
  target_link_libraries(chipmunk_race PRIVATE mb_derby_kernel ${CHIPMUNK_LIBRARY} m)
  target_link_libraries(race_peer INTERFACE chipmunk_race)
endif()

add_library(mb_pile STATIC pile.c)
target_include_directories(mb_pile PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(mb_pile PUBLIC mb_physics)
target_link_libraries(marbles PRIVATE mb_pile)

add_executable(library library.c)
target_link_libraries(library PRIVATE libmarbles m)

add_library(peer_driver OBJECT driver.c)
target_link_libraries(peer_driver PUBLIC mb_pile PkgConfig::GLIB)
if(NOT MARBLES_PEERS)
  return()
endif()

function(marbles_add_peer name source)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE peer_driver ${ARGN})
endfunction()

# Each peer is built only where its library is installed.
find_package(box3d CONFIG QUIET)
if(box3d_FOUND)
  find_package(Threads REQUIRED)
  marbles_add_peer(box3d box3d.c box3d::box3d Threads::Threads)
endif()

find_package(Jolt CONFIG QUIET)
pkg_check_modules(BULLET QUIET IMPORTED_TARGET bullet)
if(Jolt_FOUND OR BULLET_FOUND)
  enable_language(CXX)
  set(CMAKE_CXX_STANDARD 17)
endif()
if(Jolt_FOUND)
  # Its package adds these to a Release program even when the library was built without them.
  get_target_property(builds Jolt::Jolt IMPORTED_CONFIGURATIONS)
  if(builds STREQUAL "DISTRIBUTION")
    get_target_property(definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
    list(FILTER definitions EXCLUDE REGEX "JPH_DEBUG_RENDERER|JPH_PROFILE_ENABLED")
    set_target_properties(Jolt::Jolt PROPERTIES INTERFACE_COMPILE_DEFINITIONS "${definitions}")
  endif()
  marbles_add_peer(jolt jolt.cpp Jolt::Jolt)
  target_compile_options(jolt PRIVATE -fno-rtti) # as the library is built
endif()
if(BULLET_FOUND)
  marbles_add_peer(bullet bullet.cpp PkgConfig::BULLET)
endif()
