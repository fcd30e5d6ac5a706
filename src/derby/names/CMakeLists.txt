set(portable cells.c columns.c contest.c dialect.c entrants.c results.c table.c text.c tidy.c)
marbles_add_wasm_sources(${portable})
add_library(mb_derby_names STATIC ${portable})
target_link_libraries(mb_derby_names PUBLIC mb_derby_kernel)
