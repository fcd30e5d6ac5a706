# Peers are optional: each program is built only where its library is installed.
find_package(box3d CONFIG QUIET)
if(box3d_FOUND)
  find_package(Threads REQUIRED)
  add_executable(box3d_pile box3d_pile.c)
  target_link_libraries(box3d_pile PRIVATE box3d::box3d mb_base Threads::Threads)
endif()
