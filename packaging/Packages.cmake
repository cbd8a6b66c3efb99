# The target `package` makes a .deb and a tarball, and `npm-package` makes one for npm.

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_FILE_NAME loopcheck-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The loopcheck project")
set(CPACK_PACKAGE_DESCRIPTION
    "Computes every output that Node.js may give for a program, and judges\nreal runtimes against it.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "nodejs, python3-pytest")
include(CPack)

string(REPLACE x86_64 x64 npm_cpu ${CMAKE_SYSTEM_PROCESSOR})
string(REPLACE aarch64 arm64 npm_cpu ${npm_cpu})
configure_file(package.json.in package.json @ONLY)
add_custom_target(npm-package
  COMMAND ${CMAKE_COMMAND} -E rm -rf npm
  COMMAND ${CMAKE_COMMAND} --install ${PROJECT_BINARY_DIR} --prefix npm --strip
  COMMAND ${CMAKE_COMMAND} -E copy package.json npm
  COMMAND npm pack ./npm --loglevel error --pack-destination ${PROJECT_BINARY_DIR}
  DEPENDS loopcheck man-page oracle $<TARGET_NAME_IF_EXISTS:loopcheck-shaker>
  VERBATIM)
