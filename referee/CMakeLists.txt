file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/(platform_[a-z]+|main|manual)\\.c$")
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT REF_PORTABLE)
  list(APPEND sources process/platform_linux.c)
else()
  list(APPEND sources process/platform_posix.c)
endif()

# ref finds its files from its own place, so an installation can be moved.
file(RELATIVE_PATH bots_from_bin /${CMAKE_INSTALL_BINDIR} /${REF_BOTS_DIR})
file(RELATIVE_PATH data_from_bin /${CMAKE_INSTALL_BINDIR} /${REF_DATA_DIR})

add_library(referee STATIC ${sources})
target_link_libraries(referee PUBLIC replays catalogue solver libuv)
target_compile_definitions(referee PUBLIC REF_VERSION="${PROJECT_VERSION}"
                           REF_BOTS_FROM_BIN="${bots_from_bin}" REF_DATA_FROM_BIN="${data_from_bin}")

add_executable(ref cli/main.c)
target_link_libraries(ref PRIVATE referee)
install(TARGETS ref)
