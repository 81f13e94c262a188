# It is loaded into users' programs, so it stands alone, and has no sanitizer's runtime to ask for.
set(parts copier.c files.c holdings.c python.c twisters.c witness.c)
ref_embed_scripts(parts python_exit.py)
add_library(preload MODULE ${parts})
set_target_properties(preload PROPERTIES PREFIX "" OUTPUT_NAME warm C_VISIBILITY_PRESET hidden
                      LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
target_compile_options(preload PRIVATE -fno-sanitize=all)
target_link_options(preload PRIVATE -fno-sanitize=all -nostartfiles -static-libgcc -Wl,-z,now)
target_link_libraries(preload PRIVATE ${CMAKE_DL_LIBS})
install(TARGETS preload DESTINATION ${REF_BOTS_DIR})
