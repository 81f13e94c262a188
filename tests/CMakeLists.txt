set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

add_executable(mock mock.c)
target_link_libraries(mock PRIVATE bot_kit Threads::Threads)

add_subdirectory(unit)

add_executable(solver_bench bench/solver_bench.c)
target_link_libraries(solver_bench PRIVATE solver m)
