# For a directory of libraries that are preloaded into programs built without sanitizers.
function(build_without_sanitizers)
  get_directory_property(options COMPILE_OPTIONS)
  list(FILTER options EXCLUDE REGEX "sanitize")
  set_directory_properties(PROPERTIES COMPILE_OPTIONS "${options}" LINK_OPTIONS "")
endfunction()
