# The JavaScript library, compiled to bytecode.
add_executable(loopcheck_embed js/tools/embed.c)
target_link_libraries(loopcheck_embed PRIVATE QuickJS::QuickJS PkgConfig::GLIB)
set_target_properties(loopcheck_embed PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

find_file(ACORN_SCRIPT acorn.js REQUIRED
  PATHS ${PROJECT_SOURCE_DIR}/.deps/acorn/dist /usr/share/nodejs/acorn/dist)
find_file(CJS_LEXER_SCRIPT cjs-module-lexer/lexer.js REQUIRED
  PATHS ${PROJECT_SOURCE_DIR}/.deps /usr/share/nodejs)
set(library_root ${CMAKE_CURRENT_SOURCE_DIR}/js/lib)
file(GLOB_RECURSE library_files CONFIGURE_DEPENDS ${library_root}/*.js)
foreach(file IN LISTS library_files)
  cmake_path(RELATIVE_PATH file BASE_DIRECTORY ${library_root} OUTPUT_VARIABLE name)
  cmake_path(REMOVE_EXTENSION name LAST_ONLY)
  list(APPEND hot_files ${name}=${file})
endforeach()
set(cold_files ${hot_files} engine/acorn=${ACORN_SCRIPT} engine/cjs-module-lexer=${CJS_LEXER_SCRIPT})
# The files that nearly every run touches. Only speed depends on this list; see js/library.h.
string(JOIN "|" hot "engine/(builtins|compile|index|natives|releases|rewrite|scan)" node/events
  "internal/modules/(builtins|commonjs|entry|source)"
  "internal/(boot|console|globals|immediates|lifecycle|loader|members|opaque|output|patches|pipe)"
  "internal/(process[^=]*|reflection|rejections|setup|slots|steps|ticks|timer[^=]*|uncaught|unmodelled)")
list(FILTER hot_files INCLUDE REGEX "^(${hot})=")
list(REMOVE_ITEM cold_files ${hot_files})
foreach(kind IN ITEMS hot cold)
  add_custom_command(OUTPUT ${kind}_files.c
    COMMAND loopcheck_embed ${kind}_files.c lc_${kind}_files ${${kind}_files}
    DEPENDS loopcheck_embed ${library_files} ${ACORN_SCRIPT} ${CJS_LEXER_SCRIPT}
    COMMENT "Compiling the oracle's ${kind} JavaScript"
    VERBATIM)
endforeach()

function(use_engine_libraries target)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
  target_include_directories(${target} SYSTEM PRIVATE ${GLIB_INCLUDE_DIRS} ${XXHASH_INCLUDE_DIRS})
  target_link_libraries(${target} PRIVATE PkgConfig::GLIB)
  target_include_directories(${target} SYSTEM PUBLIC $<BUILD_INTERFACE:${QuickJS_INCLUDE_DIR}>)
endfunction()

# QuickJS and every function that it is given, as one object file. js/image/engine.ld says why.
file(GLOB host_sources CONFIGURE_DEPENDS js/engine*.c js/host_*.c)
add_library(loopcheck_host OBJECT ${host_sources})
use_engine_libraries(loopcheck_host)
target_compile_options(loopcheck_host PRIVATE -fno-lto)
find_program(GNU_LINKER NAMES ld.bfd ld REQUIRED) # With a script, lld -r breaks section groups.
set(script ${CMAKE_CURRENT_SOURCE_DIR}/js/image/engine.ld)
set(wrapped vsnprintf dbuf_free lre_compile pow) # js/engine_*.c stand between QuickJS and these.
list(TRANSFORM wrapped PREPEND --wrap=)
add_custom_command(OUTPUT engine.o
  COMMAND ${GNU_LINKER} -r --force-group-allocation -T ${script} ${wrapped} -o engine.o
    $<TARGET_OBJECTS:loopcheck_host> ${QuickJS_LIBRARY}
  DEPENDS loopcheck_host $<TARGET_OBJECTS:loopcheck_host> ${QuickJS_LIBRARY} ${script}
  COMMENT "Joining QuickJS and the host functions"
  COMMAND_EXPAND_LISTS VERBATIM)

# The rest of what an engine needs in order to boot.
file(GLOB core_sources CONFIGURE_DEPENDS model/*.c js/*.c js/image/*.c)
list(REMOVE_ITEM core_sources ${host_sources} ${CMAKE_CURRENT_SOURCE_DIR}/js/image/embedded.c)
add_library(loopcheck_core OBJECT ${core_sources} hot_files.c cold_files.c)
use_engine_libraries(loopcheck_core)

# Images of the booted heap. With -pie, no address in the tool looks like a small number.
add_executable(loopcheck_make_images js/tools/make_images.c engine.o)
use_engine_libraries(loopcheck_make_images)
target_link_libraries(loopcheck_make_images PRIVATE loopcheck_core)
target_link_options(loopcheck_make_images PRIVATE
  -pie LINKER:--wrap=gettimeofday,--wrap=lc_heap_release)
set_target_properties(loopcheck_make_images PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
set(images ${CMAKE_CURRENT_BINARY_DIR}/images.bin)
add_custom_command(OUTPUT ${images}
  COMMAND loopcheck_make_images unchecked.bin
  COMMAND loopcheck_make_images unchecked.bin --check
  COMMAND ${CMAKE_COMMAND} -E rename unchecked.bin ${images}
  DEPENDS loopcheck_make_images
  COMMENT "Making images of the booted heap"
  VERBATIM)
set_source_files_properties(js/image/embedded.c PROPERTIES
  OBJECT_DEPENDS ${images} COMPILE_DEFINITIONS IMAGE_FILE="${images}" COMPILE_OPTIONS -fno-lto)

file(GLOB sources CONFIGURE_DEPENDS *.c search/*.c explain/*.c)
add_library(loopcheck_oracle STATIC
  ${sources} js/image/embedded.c engine.o $<TARGET_OBJECTS:loopcheck_core>)
use_engine_libraries(loopcheck_oracle)
