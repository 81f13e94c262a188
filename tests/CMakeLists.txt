set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

add_executable(mock mock.c ${bot_extras})
target_link_libraries(mock PRIVATE yacht_strategy Threads::Threads)

add_library(fuzz_targets STATIC fuzz/targets.c)
target_link_libraries(fuzz_targets PUBLIC referee)
if(REF_FUZZ)
  add_executable(fuzz fuzz/main.c)
  target_link_libraries(fuzz PRIVATE fuzz_targets -fsanitize=fuzzer)
endif()

add_subdirectory(unit)

add_executable(solver_bench bench/solver_bench.c)
target_link_libraries(solver_bench PRIVATE solver m)
add_executable(trivial bench/trivial.c)
target_link_libraries(trivial PRIVATE protocol)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  add_executable(floor bench/floor.c)
endif()
