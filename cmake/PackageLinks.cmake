# CPack runs this on the staged package: it puts our commands on the PATH.

set(root ${CPACK_TEMPORARY_DIRECTORY})
set(bin ${CPACK_PACKAGING_INSTALL_PREFIX}/bin)
file(GLOB commands RELATIVE ${root}${bin} ${root}${bin}/*)
file(MAKE_DIRECTORY ${root}/usr/bin)
foreach(command IN LISTS commands)
  file(CREATE_LINK ../..${bin}/${command} ${root}/usr/bin/${command} SYMBOLIC)
endforeach()
