add_library(bot_kit STATIC loop.c settings.c yacht/strategy.c)
target_link_libraries(bot_kit PUBLIC protocol)

# ref_bot(NAME SOURCE...) adds a bundled bot, which is built beside ref and installed off PATH.
function(ref_bot name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE bot_kit)
  install(TARGETS ${name} DESTINATION ${REF_BOTS_DIR})
endfunction()

ref_bot(sample yacht/sample.c)
ref_bot(random yacht/random.c)
ref_bot(greedy yacht/greedy.c)

# A folder with a build file of its own adds itself.
file(GLOB parts CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(part ${parts})
  get_filename_component(folder ${part} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
