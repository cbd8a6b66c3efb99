# Executes programs on real runtimes and on the oracle. It judges nothing.

# The probe is compiled in, as a list of bytes.
file(READ probe.cjs probe HEX)
string(REGEX REPLACE "(..)" "0x\\1," probe "${probe}00")
file(CONFIGURE OUTPUT probe.cjs.inc CONTENT "${probe}\n")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS probe.cjs)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(loopcheck_runner STATIC ${sources})
target_include_directories(loopcheck_runner
  PUBLIC ${PROJECT_SOURCE_DIR}
  PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(loopcheck_runner
  PRIVATE $<$<BOOL:${LOOPCHECK_SANITIZE}>:LOOPCHECK_SANITIZE>)
target_link_libraries(loopcheck_runner
  PUBLIC loopcheck_oracle PkgConfig::GLIB PkgConfig::JANSSON PkgConfig::LIBUV)
