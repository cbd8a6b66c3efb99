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
  target_link_options(loopcheck PRIVATE -static-pie)
  target_sources(loopcheck PRIVATE cli/no_users.c)
endif()

# A build directory, wherever it is, finds the suite through this link.
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/cases ${PROJECT_BINARY_DIR}/suite-cases SYMBOLIC)
