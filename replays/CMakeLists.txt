file(GLOB sources CONFIGURE_DEPENDS *.c logs/*.c viewer/*.c games/*.c games/*/*.c)
add_library(replays STATIC ${sources})
target_link_libraries(replays PUBLIC protocol support)

set(viewer ${CMAKE_CURRENT_SOURCE_DIR}/viewer)
set(page_base ${viewer}/base.css ${viewer}/game.css ${viewer}/dom.js ${viewer}/plot.js)
set(page_report ${viewer}/report.css ${viewer}/report_charts.js ${viewer}/report.js
                ${viewer}/report_page.js)

# Embeds viewer/page.html, with the listed styles and scripts in it, as the array `name`.
function(ref_embed_page name)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${name}.c)
  add_custom_command(OUTPUT ${output} VERBATIM
                     DEPENDS ${viewer}/embed.cmake ${viewer}/page.html ${ARGN}
                     COMMAND ${CMAKE_COMMAND} -D NAME=${name} -D "PARTS=${ARGN}" -D OUTPUT=${output}
                             -P ${viewer}/embed.cmake)
  target_sources(replays PRIVATE ${output})
endfunction()

ref_embed_page(plain_report_page ${page_base} ${page_report})

# A game whose folder has a board.js gets NAME_game_page and NAME_report_page.
file(GLOB boards CONFIGURE_DEPENDS games/*/board.js)
foreach(board ${boards})
  get_filename_component(folder ${board} DIRECTORY)
  get_filename_component(game ${folder} NAME)
  file(GLOB own CONFIGURE_DEPENDS ${folder}/*.css ${folder}/*.js)
  ref_embed_page(${game}_game_page ${page_base} ${own} ${viewer}/viewer.js ${viewer}/game_page.js)
  ref_embed_page(${game}_report_page ${page_base} ${own} ${viewer}/viewer.js ${page_report})
endforeach()

# A game's library, such as a solver, adds itself.
file(GLOB libraries CONFIGURE_DEPENDS games/*/*/CMakeLists.txt)
foreach(library ${libraries})
  get_filename_component(folder ${library} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
