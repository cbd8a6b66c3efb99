cmake_minimum_required(VERSION 3.25)
project(loopcheck VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "Conformance suite and oracle for the order of callbacks in Node.js")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)

add_compile_definitions(_GNU_SOURCE)
add_compile_options(-Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Werror)

option(LOOPCHECK_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
if(LOOPCHECK_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -g)
  add_link_options(-fsanitize=address,undefined)
endif()

# Loading glibc takes a sixth of the time of a small question.
option(LOOPCHECK_STATIC "Link glibc into the program, unless it has sanitizers" ON)

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(QuickJS REQUIRED)
pkg_check_modules(GLIB REQUIRED IMPORTED_TARGET glib-2.0)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(LIBUV REQUIRED IMPORTED_TARGET libuv)
pkg_check_modules(XXHASH REQUIRED libxxhash>=0.8) # Only its header is used.
include(Embed)
include(LinkStatically)
include(WithoutSanitizers)
link_statically(PkgConfig::GLIB glib-2.0)
link_statically(PkgConfig::JANSSON jansson)
link_statically(PkgConfig::LIBUV uv_a)

add_subdirectory(oracle)
add_subdirectory(runner)
add_subdirectory(shaker)
add_subdirectory(harness)
add_subdirectory(tests/unit)
add_subdirectory(packaging)
add_subdirectory(tests/mutants)
