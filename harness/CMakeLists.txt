# Cases, verdicts, reports and the command line. All but main() is a library, for the unit tests.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/cli/(main|no_users)\\.c$")
add_library(loopcheck_harness STATIC ${sources})
embed_files(loopcheck_harness
  explain/page.css explain/page.html explain/page.js
  fuzz/grammar.txt report/report.css ../schemas/baseline.schema.json ../schemas/report.schema.json)
target_compile_definitions(loopcheck_harness PUBLIC LOOPCHECK_VERSION="${PROJECT_VERSION}")
target_link_libraries(loopcheck_harness PUBLIC loopcheck_runner)

add_executable(loopcheck cli/main.c)
target_link_libraries(loopcheck PRIVATE loopcheck_harness)
if(LOOPCHECK_STATIC AND NOT LOOPCHECK_SANITIZE)
  set(script ${CMAKE_CURRENT_SOURCE_DIR}/cli/rare_code.ld)
  target_link_options(loopcheck PRIVATE -static-pie -T${script})
  set_target_properties(loopcheck PROPERTIES LINK_DEPENDS ${script})
  target_sources(loopcheck PRIVATE cli/no_users.c)
endif()

# This drops 3 MB that QuickJS brings. It also rewrites the file in large pieces, where the linker
# wrote small ones; Linux then caches it in large folios, which are faster to map.
if(CMAKE_BUILD_TYPE STREQUAL Release AND NOT LOOPCHECK_SANITIZE)
  add_custom_command(TARGET loopcheck POST_BUILD
    COMMAND ${CMAKE_STRIP} --strip-debug $<TARGET_FILE:loopcheck> VERBATIM)
endif()

# A build directory, wherever it is, finds the suite through this link.
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/cases ${PROJECT_BINARY_DIR}/suite-cases SYMBOLIC)
