# Finds QuickJS's static library, and defines the target QuickJS::QuickJS.
# Set QuickJS_ROOT to use a particular prefix.

set(hints ${PROJECT_SOURCE_DIR}/.deps/quickjs $ENV{CONDA_PREFIX})
find_path(QuickJS_INCLUDE_DIR quickjs.h HINTS ${hints} PATH_SUFFIXES include/quickjs quickjs)
find_library(QuickJS_LIBRARY libquickjs.a HINTS ${hints} PATH_SUFFIXES lib/quickjs quickjs)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(QuickJS
  REQUIRED_VARS QuickJS_LIBRARY QuickJS_INCLUDE_DIR
  REASON_FAILURE_MESSAGE "scripts/run installs QuickJS 2025.09.13. To use your own, set QuickJS_ROOT.")

add_library(QuickJS::QuickJS STATIC IMPORTED)
set_target_properties(QuickJS::QuickJS PROPERTIES
  IMPORTED_LOCATION ${QuickJS_LIBRARY}
  INTERFACE_INCLUDE_DIRECTORIES ${QuickJS_INCLUDE_DIR}
  INTERFACE_LINK_LIBRARIES "m;Threads::Threads")
