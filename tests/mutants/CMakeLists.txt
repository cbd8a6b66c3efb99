# A library for each mutant in libuv/, to preload into a Node that links libuv dynamically.
# They are not linked with libuv themselves: they use the one that Node has.
build_without_sanitizers()
include_directories(${PROJECT_SOURCE_DIR} ${LIBUV_INCLUDE_DIRS})
add_library(mutant-defer OBJECT defer.c)

file(GLOB sources CONFIGURE_DEPENDS libuv/*.c)
foreach(source ${sources})
  cmake_path(GET source STEM name)
  add_library(mutant-${name} MODULE ${source} $<TARGET_OBJECTS:mutant-defer>)
  set_target_properties(mutant-${name} PROPERTIES PREFIX "" OUTPUT_NAME ${name}
                        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/mutants)
endforeach()
