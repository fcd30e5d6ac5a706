add_executable(marbles bake.c bench.c command.c export.c interrupt.c main.c new.c progress.c
                       render.c sort.c soundtrack.c values.c)
target_compile_definitions(marbles PRIVATE MARBLES_VERSION="${PROJECT_VERSION}")
target_link_libraries(marbles PRIVATE mb_pipeline mb_physics)
set_target_properties(marbles PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
