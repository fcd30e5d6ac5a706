# Each machine is a folder here.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(mb_machines STATIC ${sources})
target_link_libraries(mb_machines PUBLIC mb_physics mb_recording)
