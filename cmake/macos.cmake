# A toolchain file: builds for macOS on Apple's processors, with the zig that is on PATH.
set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_SYSTEM_VERSION 22)
set(CMAKE_SYSTEM_PROCESSOR arm64)
set(CMAKE_C_COMPILER zig cc -target aarch64-macos)
set(CMAKE_C_FLAGS_INIT "-g0 -fno-sanitize=undefined") # zig turns both on by itself
set(CMAKE_C_ARCHIVE_CREATE "zig ar qcs --format=darwin <TARGET> <OBJECTS>")
set(CMAKE_C_ARCHIVE_FINISH "")
set(CMAKE_INSTALL_NAME_TOOL false) # which CMake insists on, and only an installation runs
# Of the system's libraries, zig knows only libSystem.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-L\"${CMAKE_CURRENT_LIST_DIR}/macos\"")
