file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX /solver/)
add_subdirectory(games/yacht/solver)
add_library(replays STATIC ${sources})
target_link_libraries(replays PUBLIC protocol solver support)

# Embeds viewer/page.html, with the listed styles and scripts in it, as the array `name`.
function(ref_embed_page name)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${name}.c)
  set(inputs embed.cmake page.html ${ARGN})
  list(TRANSFORM inputs PREPEND viewer/)
  add_custom_command(OUTPUT ${output} DEPENDS ${inputs} VERBATIM
                     COMMAND ${CMAKE_COMMAND} -D NAME=${name} -D "PARTS=${ARGN}" -D OUTPUT=${output}
                             -P ${CMAKE_CURRENT_SOURCE_DIR}/viewer/embed.cmake)
  target_sources(replays PRIVATE ${output})
endfunction()

set(viewer base.css game.css dom.js plot.js board.js game_charts.js viewer.js)
ref_embed_page(game_page_template ${viewer} game_page.js)
ref_embed_page(report_page_template ${viewer} report.css report_charts.js report.js report_page.js)
