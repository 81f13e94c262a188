# What the rules and the bundled bots use needs no library but C's, which keeps their start quick.
set(plain buffer.c cache.c cache_file.c failure.c pages.c parallel.c phrase.c rng.c words.c)
add_library(support_plain STATIC ${plain})
target_link_libraries(support_plain PUBLIC Threads::Threads)

file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c)
list(REMOVE_ITEM sources ${plain})
add_library(support STATIC ${sources})
target_link_libraries(support PUBLIC support_plain libuv cJSON m)
