# The notices of the code that is linked in, taken from the very packages that it came from.

function(install_notice name path)
  if(EXISTS ${path})
    file(REAL_PATH ${path} real_path)
    install(FILES ${real_path} DESTINATION ${documents}/notices RENAME ${name}.txt)
    file(READ ${real_path} text)
    set(all_notices "${all_notices}\n======== ${name}.txt ========\n\n${text}" PARENT_SCOPE)
  else()
    set(missing_notices ${missing_notices} ${path} PARENT_SCOPE)
  endif()
endfunction()

# conda-forge's QuickJS has its licence only at the top of its header.
file(READ ${QuickJS_INCLUDE_DIR}/quickjs.h header)
string(FIND "${header}" "*/" end)
string(SUBSTRING "${header}" 0 ${end} notice)
file(CONFIGURE OUTPUT quickjs.txt CONTENT "@notice@*/\n" @ONLY)

install_notice(README ${CMAKE_CURRENT_SOURCE_DIR}/notices.txt)
install_notice(quickjs ${CMAKE_CURRENT_BINARY_DIR}/quickjs.txt)
install_notice(acorn /usr/share/doc/node-acorn/copyright)
install_notice(cjs-module-lexer /usr/share/doc/node-cjs-module-lexer/copyright)
foreach(major IN LISTS node_majors) # Beside bin/, as in an official release
  file(REAL_PATH ${node_binary_${major}} binary)
  cmake_path(SET licence NORMALIZE ${binary}/../../LICENSE)
  install_notice(node-${major} ${licence})
endforeach()
install_notice(llhttp /usr/share/doc/node-llhttp/copyright)
install_notice(zlib /usr/share/doc/zlib1g-dev/copyright)
install_notice(brotli /usr/share/doc/libbrotli-dev/copyright)
install_notice(glib /usr/share/doc/libglib2.0-dev/copyright)
install_notice(glibc /usr/share/doc/libc6-dev/copyright)
install_notice(jansson /usr/share/doc/libjansson-dev/copyright)
install_notice(libuv /usr/share/doc/libuv1-dev/copyright)
install_notice(xxhash /usr/share/doc/libxxhash-dev/copyright)

# Debian requires every notice in one file, `copyright`, which is kept even on systems that drop
# the rest of /usr/share/doc. It refers to the text of a common licence instead of including it.
configure_file(copyright.in copyright @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS notices.txt)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/copyright DESTINATION ${documents})

install_notice(LGPL-2.1 /usr/share/common-licenses/LGPL-2.1)
