set(portable beacon.c bet.c lines.c link.c read.c receipt.c tell.c)
marbles_add_wasm_sources(${portable})
add_library(mb_derby_receipt STATIC ${portable})
target_link_libraries(mb_derby_receipt PUBLIC mb_derby_names)
