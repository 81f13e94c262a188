file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(protocol STATIC ${sources})
