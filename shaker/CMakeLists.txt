# The library that `run --shake` preloads.
build_without_sanitizers()

add_library(loopcheck-shaker MODULE clock.c points.c poll.c pool.c)
target_include_directories(loopcheck-shaker PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(loopcheck-shaker PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
set_target_properties(loopcheck-shaker PROPERTIES C_VISIBILITY_PRESET hidden
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
install(TARGETS loopcheck-shaker LIBRARY DESTINATION lib/loopcheck)
