# Installs the manual, and describes the .deb. That holds a whole installation
# in /opt/riscvi, so that its LLVM tools shadow nothing, and links in /usr/bin.

install(FILES README.md CHANGELOG.md LICENSE DESTINATION share/doc/riscvi)
# The runtime's archives hold some of picolibc's objects.
install(FILES /usr/share/doc/picolibc-riscv64-unknown-elf/copyright
  DESTINATION share/doc/riscvi RENAME picolibc-copyright OPTIONAL)
install(DIRECTORY docs examples DESTINATION share/doc/riscvi
  USE_SOURCE_PERMISSIONS)

file(STRINGS utils/packages.txt needed REGEX "^run ")
list(TRANSFORM needed REPLACE "^run +([^ ]+).*" "\\1")
list(JOIN needed ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "csmith, libcsmith-dev, python3-numpy")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE zstd)
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The riscvi maintainers")
set(CPACK_PACKAGING_INSTALL_PREFIX /opt/riscvi)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/PackageLinks.cmake)
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)

add_custom_target(check-debian
  COMMAND ${PROJECT_SOURCE_DIR}/utils/check-debian trixie
          ${PROJECT_BINARY_DIR}/chroots
  USES_TERMINAL VERBATIM)
