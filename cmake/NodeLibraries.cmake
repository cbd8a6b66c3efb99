# Finds the Node binaries from which the oracle takes Node's library, one for each even major.
# Sets node_majors, node_binary_MAJOR, and pinned_versions for oracle/model/pinned.h.in.

set(node_majors 18 20 22 24 26)
list(TRANSFORM node_majors REPLACE "(.+)" "${PROJECT_SOURCE_DIR}/.runtimes/node-\\1/bin/node"
  OUTPUT_VARIABLE installed)
set(LOOPCHECK_NODES ${installed} CACHE STRING
  "The binaries of Node 18, 20, 22, 24 and 26 whose libraries the oracle runs, in that order")

foreach(major binary IN ZIP_LISTS node_majors LOOPCHECK_NODES)
  execute_process(COMMAND "${binary}" --version OUTPUT_VARIABLE version ERROR_QUIET)
  if(NOT version MATCHES "^v${major}\\.([0-9]+)\\.([0-9]+)")
    message(FATAL_ERROR "Could NOT find Node ${major} at '${binary}'. scripts/run installs it. "
      "To use your own, set LOOPCHECK_NODES.")
  endif()
  set(minor ${CMAKE_MATCH_1})
  set(patch ${CMAKE_MATCH_2})
  math(EXPR next_minor "${minor} + 1")
  if(patch GREATER 0)
    math(EXPR before "${patch} - 1")
    set(before ${major}.${minor}.${before})
  elseif(minor GREATER 0)
    math(EXPR before "${minor} - 1")
    set(before ${major}.${before})
  else()
    math(EXPR before "${major} - 1")
  endif()
  set(node_binary_${major} ${binary})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${binary})
  string(APPEND pinned_versions
    "#define LC_NODE_${major} \"${major}.${minor}.${patch}\"\n"
    "#define LC_BEFORE_NODE_${major} \"${before}\"\n"
    "#define LC_AFTER_NODE_${major} \"${major}.${next_minor}\"\n")
endforeach()
