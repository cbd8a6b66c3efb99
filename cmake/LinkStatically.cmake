# Points an imported target at static archives. The program then starts faster, which is much of
# the cost of a small question, and a built package needs nothing but glibc.
function(link_statically target)
  foreach(name IN LISTS ARGN)
    find_library(STATIC_${name} lib${name}.a REQUIRED)
    list(APPEND archives ${STATIC_${name}})
  endforeach()
  set_property(TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES
               ${archives} m Threads::Threads ${CMAKE_DL_LIBS})
endfunction()
