# The JavaScript library, compiled to bytecode.
add_executable(loopcheck_embed js/embed.c)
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
  list(APPEND library_arguments ${name}=${file})
endforeach()
add_custom_command(OUTPUT library.c
  COMMAND loopcheck_embed library.c ${library_arguments} engine/acorn=${ACORN_SCRIPT}
    engine/cjs-module-lexer=${CJS_LEXER_SCRIPT}
  DEPENDS loopcheck_embed ${library_files} ${ACORN_SCRIPT} ${CJS_LEXER_SCRIPT}
  COMMENT "Compiling the oracle's JavaScript"
  VERBATIM)

file(GLOB sources CONFIGURE_DEPENDS *.c model/*.c js/*.c search/*.c explain/*.c)
list(FILTER sources EXCLUDE REGEX "/js/embed\\.c$")
add_library(loopcheck_oracle STATIC ${sources} library.c)
target_include_directories(loopcheck_oracle PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
target_include_directories(loopcheck_oracle SYSTEM PRIVATE ${GLIB_INCLUDE_DIRS})
target_link_libraries(loopcheck_oracle PRIVATE QuickJS::QuickJS PkgConfig::GLIB)
# js/engine_*.c stand between QuickJS and these functions.
foreach(function IN ITEMS vsnprintf dbuf_free lre_compile pow)
  target_link_options(loopcheck_oracle INTERFACE
    LINKER:--wrap=${function},--undefined=__wrap_${function})
endforeach()
