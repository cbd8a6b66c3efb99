# One Criterion program from every file here. Only scripts/test installs Criterion.
pkg_check_modules(CRITERION IMPORTED_TARGET criterion)
if(CRITERION_FOUND)
  file(GLOB sources CONFIGURE_DEPENDS *.c)
  add_executable(unit-tests ${sources})
  target_link_libraries(unit-tests PRIVATE loopcheck_harness PkgConfig::CRITERION)
endif()
