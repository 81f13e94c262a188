cmake_minimum_required(VERSION 3.18)
project(yacht-ref VERSION 2.0.0 LANGUAGES C
        DESCRIPTION "Referee and match harness for Yacht Auction bots")

option(REF_WERROR "Treat warnings as errors" OFF)
option(REF_SANITIZE "Build with ASan and UBSan" OFF)
option(REF_PORTABLE "Leave out what only Linux has, as on other Unix systems" OFF)
option(REF_FUZZ "Build the libFuzzer targets (needs Clang)" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_FLAGS_RELEASE "-O2") # asserts stay in: a wrong verdict is worse than a stop
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(GNUInstallDirs)
if(WIN32) # one folder, with ref.exe at the top
  set(CMAKE_INSTALL_BINDIR .)
  set(CMAKE_INSTALL_DOCDIR .)
  set(REF_BOTS_DIR bundled)
  set(REF_DATA_DIR .)
else()
  set(REF_BOTS_DIR ${CMAKE_INSTALL_LIBEXECDIR}/yacht-ref)
  set(REF_DATA_DIR ${CMAKE_INSTALL_DATADIR}/yacht-ref)
endif()

include_directories(${PROJECT_SOURCE_DIR})
add_compile_definitions(_GNU_SOURCE _FILE_OFFSET_BITS=64)
# Callbacks often have no use for some of what they are given, hence -Wno-unused-parameter.
add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes
                    -Wmissing-prototypes -Wformat=2 -Wvla -Wno-unused-parameter)
# Clang fuses multiplications with additions, even in standard C. A bot must round alike everywhere.
if(CMAKE_C_COMPILER_ID MATCHES "Clang")
  add_compile_options(-ffp-contract=off)
  add_compile_options(-Wno-enum-float-conversion) # in C, an enum's constants are plain ints
endif()
# Tuned for no x86 in particular, GCC clears and copies a struct such as `words` by an instruction
# that is slow to start. That costs a twentieth of reading a game. The program still runs on any x86.
include(CheckCCompilerFlag)
check_c_compiler_flag(-mtune=znver2 REF_CAN_TUNE)
if(REF_CAN_TUNE AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
  add_compile_options(-mtune=znver2)
endif()
if(APPLE)
  add_compile_options(-Wno-deprecated-declarations) # for vfork, which is a plain fork there
endif()
if(REF_WERROR)
  add_compile_options(-Werror)
endif()
if(REF_SANITIZE OR REF_FUZZ)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  add_compile_options(${sanitizers} -g1 -O1 -fno-omit-frame-pointer)
  add_link_options(${sanitizers})
endif()
if(REF_SANITIZE)
  set(bot_extras ${PROJECT_SOURCE_DIR}/tests/no_leak_check.c)
  if(CMAKE_C_COMPILER_ID STREQUAL "GNU") # as Clang does: each process starts and ends sooner
    string(APPEND CMAKE_EXE_LINKER_FLAGS " -static-libasan -static-libubsan")
  endif()
endif()
if(REF_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

find_package(Threads REQUIRED)

# Makes the imported target `name`, or says which package is missing.
function(ref_require name header library package)
  find_path(${name}_INCLUDE_DIR ${header})
  find_library(${name}_LIBRARY ${library})
  if(NOT ${name}_INCLUDE_DIR OR NOT ${name}_LIBRARY)
    if(CMAKE_HOST_APPLE)
      string(TOLOWER ${name} formula)
      message(FATAL_ERROR "${name} is missing. With Homebrew: brew install ${formula}")
    endif()
    message(FATAL_ERROR "${name} is missing. On Debian or Ubuntu, install ${package} or run ./dev build.")
  endif()
  add_library(${name} UNKNOWN IMPORTED)
  set_target_properties(${name} PROPERTIES IMPORTED_LOCATION ${${name}_LIBRARY}
                        INTERFACE_INCLUDE_DIRECTORIES ${${name}_INCLUDE_DIR})
endfunction()
ref_require(libuv uv.h uv libuv1-dev)
ref_require(cJSON cjson/cJSON.h cjson libcjson-dev)
ref_require(civetweb civetweb.h civetweb libcivetweb-dev)
if(WIN32)
  include(cmake/windows.cmake)
endif()

# ref_sources(VARIABLE PATTERN) finds the files below this folder that are for this system. Those in
# unix/ and win/ are for one kind; NAME_linux.c is for Linux, and NAME_posix.c stands in elsewhere.
function(ref_sources variable pattern)
  file(GLOB_RECURSE found CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${pattern})
  if(WIN32)
    list(FILTER found EXCLUDE REGEX "(^|/)unix/")
  elseif(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT REF_PORTABLE)
    list(FILTER found EXCLUDE REGEX "(^|/)win/|_posix\\.c$")
  else()
    list(FILTER found EXCLUDE REGEX "(^|/)win/|_linux\\.c$")
  endif()
  set(${variable} ${found} PARENT_SCOPE)
endfunction()

add_subdirectory(support)
add_subdirectory(protocol)
add_subdirectory(replays)
add_subdirectory(bots)
add_subdirectory(referee)

enable_testing()
add_subdirectory(tests)

install(FILES replays/replay.schema.json DESTINATION ${REF_DATA_DIR})
install(DIRECTORY replays/examples DESTINATION ${REF_DATA_DIR})
install(FILES README.md README.ko.md CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})

if(NOT WIN32)
  install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)
  set(CPACK_GENERATOR DEB)
endif()
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The yacht-ref authors")
set(CPACK_PACKAGE_DESCRIPTION "Plays, checks, ranks, analyses and tunes bots for the dice game Yacht Auction.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "bubblewrap, git")
include(CPack)
