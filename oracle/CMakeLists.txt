# The oracle's own JavaScript, compiled to bytecode.
add_executable(loopcheck_compile engine/tools/compile.c)
target_link_libraries(loopcheck_compile PRIVATE QuickJS::QuickJS PkgConfig::GLIB)
set_target_properties(loopcheck_compile PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

find_file(ACORN_SCRIPT acorn.js REQUIRED
  PATHS ${PROJECT_SOURCE_DIR}/.deps/acorn/dist /usr/share/nodejs/acorn/dist)
find_file(CJS_LEXER_SCRIPT cjs-module-lexer/lexer.js REQUIRED
  PATHS ${PROJECT_SOURCE_DIR}/.deps /usr/share/nodejs)
file(GLOB_RECURSE own_files CONFIGURE_DEPENDS *.js)
foreach(file IN LISTS own_files)
  cmake_path(RELATIVE_PATH file OUTPUT_VARIABLE name)
  cmake_path(REMOVE_EXTENSION name LAST_ONLY)
  list(APPEND named_files ${name}=${file})
endforeach()
add_custom_command(OUTPUT own.bytecode
  COMMAND loopcheck_compile own.bytecode ${named_files} engine/syntax/acorn=${ACORN_SCRIPT}
    engine/syntax/cjs-module-lexer=${CJS_LEXER_SCRIPT}
  DEPENDS loopcheck_compile ${own_files} ${ACORN_SCRIPT} ${CJS_LEXER_SCRIPT}
  COMMENT "Compiling the oracle's JavaScript"
  VERBATIM)
set(bytecode own.bytecode)

# Node's libraries, each taken from a pinned binary and compiled likewise.
set(extractor ${CMAKE_CURRENT_SOURCE_DIR}/engine/tools/extract-library.cjs)
file(GLOB rewriter engine/syntax/*.js engine/loader.js)
foreach(major IN LISTS node_majors)
  add_custom_command(OUTPUT node-${major}.bytecode
    COMMAND ${CMAKE_COMMAND} -E env --unset=NODE_OPTIONS ${node_binary_${major}}
      --expose-internals --no-warnings ${extractor} ${ACORN_SCRIPT} node-${major}.json
    COMMAND loopcheck_compile node-${major}.bytecode node-${major}.json
    DEPENDS loopcheck_compile ${node_binary_${major}} ${extractor} ${rewriter} ${ACORN_SCRIPT}
    COMMENT "Compiling the library of Node ${major}"
    VERBATIM)
  list(APPEND bytecode node-${major}.bytecode)
endforeach()
configure_file(model/pinned.h.in pinned.h @ONLY)

function(use_engine_libraries target)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
  target_include_directories(${target} SYSTEM PRIVATE ${GLIB_INCLUDE_DIRS} ${XXHASH_INCLUDE_DIRS})
  target_link_libraries(${target} PRIVATE PkgConfig::GLIB)
  target_include_directories(${target} SYSTEM PUBLIC $<BUILD_INTERFACE:${QuickJS_INCLUDE_DIR}>)
endfunction()

# The parser of HTTP that Node uses. Debian has it only as sources.
find_path(LLHTTP_SOURCES llhttp.c REQUIRED PATHS ${PROJECT_SOURCE_DIR}/.deps/llhttp/src /usr/share/llhttp)
find_path(LLHTTP_INCLUDE_DIR llhttp.h REQUIRED
  PATHS ${PROJECT_SOURCE_DIR}/.deps/llhttp/include /usr/share/include/llhttp)
add_library(loopcheck_llhttp OBJECT
  ${LLHTTP_SOURCES}/api.c ${LLHTTP_SOURCES}/http.c ${LLHTTP_SOURCES}/llhttp.c)
target_include_directories(loopcheck_llhttp SYSTEM PUBLIC ${LLHTTP_INCLUDE_DIR})
target_compile_options(loopcheck_llhttp PRIVATE -w -fno-lto)

# QuickJS and every function that it is given, as one object file. engine/image/engine.ld says why.
file(GLOB host_sources CONFIGURE_DEPENDS engine/engine*.c engine/host_*.c bindings/*.c)
add_library(loopcheck_host OBJECT ${host_sources})
use_engine_libraries(loopcheck_host)
target_include_directories(loopcheck_host SYSTEM PRIVATE ${LLHTTP_INCLUDE_DIR})
target_compile_options(loopcheck_host PRIVATE -fno-lto)
find_program(GNU_LINKER NAMES ld.bfd ld REQUIRED) # With a script, lld -r breaks section groups.
set(script ${CMAKE_CURRENT_SOURCE_DIR}/engine/image/engine.ld)
# engine/engine_*.c stand between QuickJS and these.
set(wrapped vsnprintf dbuf_free dbuf_put lre_compile lre_exec pow)
list(TRANSFORM wrapped PREPEND --wrap=)
add_custom_command(OUTPUT engine.o
  COMMAND ${GNU_LINKER} -r --force-group-allocation -T ${script} ${wrapped} -o engine.o
    $<TARGET_OBJECTS:loopcheck_host> $<TARGET_OBJECTS:loopcheck_llhttp> ${QuickJS_LIBRARY}
    ${STATIC_z} ${STATIC_brotlienc} ${STATIC_brotlidec} ${STATIC_brotlicommon}
  DEPENDS loopcheck_host loopcheck_llhttp $<TARGET_OBJECTS:loopcheck_host> ${QuickJS_LIBRARY} ${script}
  COMMENT "Joining QuickJS and the host functions"
  COMMAND_EXPAND_LISTS VERBATIM)

# The rest of what an engine needs in order to boot.
file(GLOB core_sources CONFIGURE_DEPENDS model/*.c engine/*.c engine/image/*.c)
list(REMOVE_ITEM core_sources ${host_sources} ${CMAKE_CURRENT_SOURCE_DIR}/engine/image/embedded.c)
add_library(loopcheck_core OBJECT ${core_sources})
use_engine_libraries(loopcheck_core)

# Images of the booted heap. With -pie, no address in the tool looks like a small number.
add_executable(loopcheck_make_images
  engine/tools/make_images.c engine/tools/placement.c engine/tools/training.c engine.o)
use_engine_libraries(loopcheck_make_images)
target_link_libraries(loopcheck_make_images PRIVATE loopcheck_core)
target_link_options(loopcheck_make_images PRIVATE
  -pie LINKER:--wrap=gettimeofday,--wrap=lc_heap_allocate,--wrap=lc_heap_release)
set_target_properties(loopcheck_make_images PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
set(training ${CMAKE_CURRENT_SOURCE_DIR}/engine/tools/training)
file(GLOB training_programs ${training}/*)
set(images ${CMAKE_CURRENT_BINARY_DIR}/images.bin)
add_custom_command(OUTPUT ${images}
  COMMAND loopcheck_make_images write unchecked.bin ${training} ${bytecode}
  COMMAND loopcheck_make_images check unchecked.bin ${training} ${bytecode}
  COMMAND ${CMAKE_COMMAND} -E rename unchecked.bin ${images}
  DEPENDS loopcheck_make_images ${bytecode} ${training_programs}
  COMMENT "Making images of the booted heap"
  VERBATIM)
set_source_files_properties(engine/image/embedded.c PROPERTIES
  OBJECT_DEPENDS ${images} COMPILE_DEFINITIONS IMAGE_FILE="${images}" COMPILE_OPTIONS -fno-lto)

file(GLOB sources CONFIGURE_DEPENDS *.c search/*.c explain/*.c)
add_library(loopcheck_oracle STATIC
  ${sources} engine/image/embedded.c engine.o $<TARGET_OBJECTS:loopcheck_core>)
use_engine_libraries(loopcheck_oracle)
