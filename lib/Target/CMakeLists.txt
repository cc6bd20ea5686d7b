# The extended LLVM toolchain, in build/llvm.
#
# Debian's tools load libLLVM through the run path $ORIGIN/../lib. So only the
# RISC-V target is compiled here, into a new libLLVM, and copies of the stock
# tools beside it know the extension. See docs/compiler.md.

include(${PROJECT_SOURCE_DIR}/cmake/LLVMSource.cmake)

set(OVERLAY_DIR ${CMAKE_CURRENT_SOURCE_DIR}/RISCV)
set(TARGET_DIR ${PATCHED_DIR}/lib/Target/RISCV)
set(TOOLCHAIN_DIR ${PROJECT_BINARY_DIR}/llvm)

include(${PROJECT_SOURCE_DIR}/cmake/LLVMTables.cmake)
include(${PROJECT_SOURCE_DIR}/cmake/LLVMLibrary.cmake)

# Copies, since a link to a stock tool would keep its $ORIGIN.
file(MAKE_DIRECTORY ${TOOLCHAIN_DIR}/bin)
foreach(tool clang llc lld llvm-ar llvm-as llvm-dis llvm-dwarfdump llvm-extract
    llvm-link llvm-mc llvm-nm llvm-objcopy llvm-objdump llvm-readobj
    llvm-reduce llvm-size llvm-symbolizer opt FileCheck count not split-file)
  file(COPY ${STOCK_BIN}/${tool} DESTINATION ${TOOLCHAIN_DIR}/bin)
endforeach()
# These are relative links to the tools above.
foreach(alias clang++ ld.lld llvm-addr2line llvm-ranlib llvm-readelf llvm-strip)
  file(COPY ${STOCK_BIN}/${alias} DESTINATION ${TOOLCHAIN_DIR}/bin)
endforeach()
file(CREATE_LINK ${STOCK_LIB}/clang ${TOOLCHAIN_DIR}/lib/clang SYMBOLIC)
file(COPY ${UPSTREAM_DIR}/utils DESTINATION ${TOOLCHAIN_DIR})

add_custom_target(llvm ALL)
add_dependencies(llvm llvm-library)
