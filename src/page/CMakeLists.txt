set(MARBLES_BASE_URL "" CACHE STRING "Where race.html will be hosted, for its replay links")
find_program(ESBUILD esbuild REQUIRED)

marbles_add_wasm_module(page wasm/bets.c wasm/core.c wasm/draws.c wasm/ear.c wasm/meet.c
                        wasm/names.c wasm/outcome.c wasm/sprites.c wasm/stage.c)

# Imports are found in this build folder and among Debian's JavaScript libraries.
set(web ${PROJECT_SOURCE_DIR}/web)
file(GLOB_RECURSE web_files CONFIGURE_DEPENDS ${web}/*)
set(bundle ${CMAKE_COMMAND} -E env NODE_PATH=${CMAKE_CURRENT_BINARY_DIR}:/usr/share/nodejs
           ${ESBUILD} --bundle --minify --target=es2022 --log-level=warning
           --alias:assert=${web}/core/assert.cjs)
add_custom_command(
  OUTPUT blank_page.c ${PROJECT_BINARY_DIR}/race.html
  COMMAND ${bundle} ${web}/core/worker.ts --outfile=worker.txt
  COMMAND ${bundle} ${web}/main.ts --loader:.wasm=binary --outfile=page.js
  COMMAND ${bundle} ${web}/style/page.css --outfile=page.css
  COMMAND ${CMAKE_COMMAND} -DWEB=${web} -DBASE_URL=${MARBLES_BASE_URL}
          -DPAGE=${PROJECT_BINARY_DIR}/race.html -P ${CMAKE_CURRENT_SOURCE_DIR}/assemble.cmake
  DEPENDS page ${CMAKE_CURRENT_BINARY_DIR}/page.wasm ${web_files} assemble.cmake
  VERBATIM)

add_library(mb_page STATIC page_file.c blank_page.c)
target_link_libraries(mb_page PUBLIC mb_derby_receipt PRIVATE mb_derby_art_bake)
