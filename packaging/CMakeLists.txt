# What `cmake --install` lays out, and the packages made from it. The program finds its files from
# its own path (harness/support/location.c), so these directories are fixed and the prefix is free.
set(data share/loopcheck)
set(documents share/doc/loopcheck)

install(TARGETS loopcheck RUNTIME DESTINATION bin)
install(DIRECTORY ../cases ../expected ../schemas DESTINATION ${data})
install(FILES ../integrations/pytest/pytest_loopcheck.py DESTINATION ${data}/pytest)
install(FILES completion.bash DESTINATION share/bash-completion/completions RENAME loopcheck)
install(FILES ../README.md DESTINATION ${documents} OPTIONAL)
install(DIRECTORY ../docs ../examples DESTINATION ${documents})

add_custom_command(OUTPUT loopcheck.1
  COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:loopcheck> -DVERSION=${PROJECT_VERSION}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/ManPage.cmake
  DEPENDS loopcheck ManPage.cmake loopcheck.1.in
  COMMENT "Writing the man page"
  VERBATIM)
add_custom_target(man-page ALL DEPENDS loopcheck.1)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/loopcheck.1 DESTINATION share/man/man1)

include(Library.cmake)
include(Notices.cmake)
if(missing_notices)
  message(STATUS "No packages can be made, since these notices are missing: ${missing_notices}")
else()
  include(Packages.cmake)
endif()
