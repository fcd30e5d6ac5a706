foreach(test geometry rules bake show)
  marbles_add_test(test_art_${test} mb_derby_art_bake)
endforeach()
