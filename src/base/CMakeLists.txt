add_library(mb_base STATIC array.c color.c error.c isa.c material.c part.c trig.c)
target_link_libraries(mb_base PUBLIC m)
