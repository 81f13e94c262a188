# Adds to the list a source for each script, which holds it as bytes under the script's name. C
# promises no string literal this long.
function(ref_embed_scripts list)
  foreach(path ${ARGN})
    get_filename_component(name ${path} NAME_WE)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
    file(READ ${path} script HEX)
    string(REGEX REPLACE "(..)" "0x\\1," script "${script}")
    file(GENERATE OUTPUT ${name}.c CONTENT "const unsigned char ${name}[] = {${script}0};\n")
    list(APPEND ${list} ${CMAKE_CURRENT_BINARY_DIR}/${name}.c)
  endforeach()
  set(${list} ${${list}} PARENT_SCOPE)
endfunction()

ref_sources(sources *.c)
list(REMOVE_ITEM sources cli/main.c cli/manual.c)
list(FILTER sources EXCLUDE REGEX "^warm/preload/")
if("warm/unix/original_linux.c" IN_LIST sources)
  add_subdirectory(warm/preload)
endif()

# ref finds its files from its own place, so an installation can be moved.
file(RELATIVE_PATH bots_from_bin /${CMAKE_INSTALL_BINDIR} /${REF_BOTS_DIR})
file(RELATIVE_PATH data_from_bin /${CMAKE_INSTALL_BINDIR} /${REF_DATA_DIR})
if(NOT data_from_bin)
  set(data_from_bin .)
endif()

ref_embed_scripts(sources check/python_submission.py compile/python_start.py)

add_library(referee STATIC ${sources})
target_link_libraries(referee PUBLIC replays catalogue civetweb)
target_compile_definitions(referee PUBLIC REF_VERSION="${PROJECT_VERSION}"
                           REF_BOTS_FROM_BIN="${bots_from_bin}" REF_DATA_FROM_BIN="${data_from_bin}")

add_executable(ref cli/main.c)
target_link_libraries(ref PRIVATE referee)
install(TARGETS ref)

if(WIN32 OR CMAKE_CROSSCOMPILING)
  return()
endif()

add_executable(ref_manual cli/manual.c)
target_link_libraries(ref_manual PRIVATE referee)
set_target_properties(ref_manual PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

# ref_generate(KIND FILE DESTINATION) makes and installs one of the things that ref_manual prints.
function(ref_generate kind file destination)
  add_custom_command(OUTPUT ${kind}.txt COMMAND ref_manual ${kind} > ${kind}.txt DEPENDS ref_manual)
  add_custom_target(manual_${kind} ALL DEPENDS ${kind}.txt)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${kind}.txt DESTINATION ${destination} RENAME ${file})
endfunction()
ref_generate(man ref.1 ${CMAKE_INSTALL_MANDIR}/man1)
ref_generate(bash ref ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
ref_generate(zsh _ref ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)
