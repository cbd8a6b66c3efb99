# The oracle for other programs: find_package(loopcheck), then link loopcheck::oracle. QuickJS and
# GLib are inside it and hidden, so a user needs neither and may have other versions of both.
include(CMakePackageConfigHelpers)

add_library(oracle SHARED $<TARGET_OBJECTS:loopcheck_oracle>)
target_link_libraries(oracle PRIVATE loopcheck_oracle)
target_link_options(oracle PRIVATE
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/oracle.map LINKER:--no-undefined)
set_target_properties(oracle PROPERTIES
  OUTPUT_NAME loopcheck-oracle SOVERSION 1) # Raise it when a struct of oracle.h changes.

install(TARGETS oracle EXPORT loopcheck LIBRARY DESTINATION lib INCLUDES DESTINATION include)
install(FILES ../oracle/oracle.h DESTINATION include/loopcheck)
install(EXPORT loopcheck NAMESPACE loopcheck:: FILE loopcheck-config.cmake
        DESTINATION lib/cmake/loopcheck)
write_basic_package_version_file(loopcheck-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/loopcheck-config-version.cmake
        DESTINATION lib/cmake/loopcheck)

# The example is built against an installation. This target only tells editors and lint how.
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/include)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/oracle ${CMAKE_CURRENT_BINARY_DIR}/include/loopcheck SYMBOLIC)
add_library(example OBJECT EXCLUDE_FROM_ALL ../examples/judge/judge.c)
target_include_directories(example PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/include)
