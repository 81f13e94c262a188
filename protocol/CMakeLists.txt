file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(protocol STATIC ${sources})
target_link_libraries(protocol PUBLIC support_plain)
