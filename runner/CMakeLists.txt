# Executes programs on real runtimes and on the oracle. It judges nothing.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(loopcheck_runner STATIC ${sources})
embed_files(loopcheck_runner probe.cjs)
target_include_directories(loopcheck_runner PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_definitions(loopcheck_runner
  PRIVATE $<$<BOOL:${LOOPCHECK_SANITIZE}>:LOOPCHECK_SANITIZE>)
target_link_libraries(loopcheck_runner
  PUBLIC loopcheck_oracle PkgConfig::GLIB PkgConfig::JANSSON PkgConfig::LIBUV)
if(NOT LOOPCHECK_SANITIZE)
  foreach(function IN ITEMS malloc calloc realloc posix_memalign) # See allocation.c.
    target_link_options(loopcheck_runner INTERFACE
      LINKER:--wrap=${function},--undefined=__wrap_${function})
  endforeach()
endif()
