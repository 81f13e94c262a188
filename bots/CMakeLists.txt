add_library(bot_kit STATIC loop.c settings.c)
target_link_libraries(bot_kit PUBLIC protocol)

add_library(catalogue STATIC catalogue.c)
target_link_libraries(catalogue PUBLIC replays)

# ref_bot(NAME SOURCE...) adds a bundled bot, which is built beside ref and installed off PATH.
function(ref_bot name)
  add_executable(${name} ${ARGN} ${bot_extras})
  target_link_libraries(${name} PRIVATE bot_kit)
  install(TARGETS ${name} DESTINATION ${REF_BOTS_DIR})
endfunction()

# A folder with a build file of its own adds itself.
file(GLOB parts CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(part ${parts})
  get_filename_component(folder ${part} DIRECTORY)
  add_subdirectory(${folder})
endforeach()

foreach(starter starter.c starter.cpp starter.py)
  configure_file(starters/${starter} ${PROJECT_BINARY_DIR}/starters/${starter} COPYONLY)
endforeach()
install(DIRECTORY starters DESTINATION ${REF_DATA_DIR} PATTERN __pycache__ EXCLUDE)
