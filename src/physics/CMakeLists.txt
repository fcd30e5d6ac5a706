add_library(mb_physics STATIC beams.c collider.c drives.c marble_grid.c neighbors.c part_grid.c
                              pacer.c pushes.c rubs.c shards.c step.c world.c)
marbles_add_isa_sources(mb_physics SOURCES collide.c solve.c)
target_link_libraries(mb_physics PUBLIC mb_base OpenMP::OpenMP_C)
