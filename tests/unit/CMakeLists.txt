# One Criterion program from every file here. Only scripts/test installs Criterion.
pkg_check_modules(CRITERION IMPORTED_TARGET criterion)
set(parsers ${PROJECT_SOURCE_DIR}/tests/parsers)
if(CRITERION_FOUND)
  file(GLOB sources CONFIGURE_DEPENDS *.c)
  add_executable(unit-tests ${sources} ${parsers}/parsers.c)
  target_compile_definitions(unit-tests PRIVATE SOURCE_DIRECTORY="${PROJECT_SOURCE_DIR}")
  target_link_options(unit-tests PRIVATE LINKER:--wrap=lc_profile_of) # See switch_test.c.
  target_link_options(unit-tests PRIVATE LINKER:--wrap=lc_image_find) # See image_test.c.
  target_link_libraries(unit-tests PRIVATE loopcheck_harness PkgConfig::CRITERION)
endif()

# Built only on request, with Clang and -fsanitize=fuzzer-no-link in CMAKE_C_FLAGS.
add_executable(fuzz-parsers EXCLUDE_FROM_ALL ${parsers}/fuzzer.c ${parsers}/parsers.c)
target_link_libraries(fuzz-parsers PRIVATE loopcheck_harness)
target_link_options(fuzz-parsers PRIVATE -fsanitize=fuzzer)
