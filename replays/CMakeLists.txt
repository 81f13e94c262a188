file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(replays STATIC ${sources})
target_link_libraries(replays PUBLIC protocol solver cJSON m)
