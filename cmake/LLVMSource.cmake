# Finds the installed LLVM, and prepares the source of its RISC-V target.
#
# This happens while CMake configures, so the build proper sees ordinary source
# files with honest time stamps. A changed patch makes CMake configure again.
#
# Defines STOCK_VERSION, STOCK_BIN, STOCK_LIB and STOCK_INCLUDE for the
# installed LLVM, UPSTREAM_DIR for the source as released, PATCHED_DIR for the
# source that is compiled, and the target export-patches.

# The environment's value is not cached, so that a wrong one can be corrected.
set(RISCVI_LLVM_SOURCE "" CACHE PATH
  "A tarball or tree of llvm-project; if empty, Debian's is downloaded")

riscvi_require_program(RISCVI_PATCH patch patch)
riscvi_require_program(RISCVI_XZ xz-utils xz)

# llvm_config(VARIABLE OPTION...) asks the installed LLVM about itself.
function(llvm_config variable)
  execute_process(COMMAND ${RISCVI_LLVM_CONFIG} ${ARGN}
    OUTPUT_VARIABLE answer OUTPUT_STRIP_TRAILING_WHITESPACE
    COMMAND_ERROR_IS_FATAL ANY)
  set(${variable} ${answer} PARENT_SCOPE)
endfunction()

# llvm_require_file(PACKAGE FILE) names the package of a missing file.
function(llvm_require_file package file)
  if(NOT EXISTS ${file})
    message(FATAL_ERROR "${file} is missing: install ${package}")
  endif()
endfunction()

# llvm_prepare(COMMAND...) runs a step that explains its own failures.
function(llvm_prepare)
  execute_process(COMMAND ${ARGN} RESULT_VARIABLE status)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "LLVM's source could not be prepared: see above")
  endif()
endfunction()

llvm_config(STOCK_VERSION --version)
llvm_config(STOCK_BIN --bindir)
llvm_config(STOCK_LIB --libdir)
llvm_config(STOCK_INCLUDE --includedir)
llvm_require_file(llvm-19-dev ${STOCK_LIB}/libLLVMCore.a)
llvm_require_file(libpolly-19-dev ${STOCK_LIB}/libPolly.a)
llvm_require_file(llvm-19-tools ${STOCK_BIN}/FileCheck)
llvm_require_file(clang-19 ${STOCK_BIN}/clang)
llvm_require_file(lld-19 ${STOCK_BIN}/ld.lld)

set(scripts ${PROJECT_SOURCE_DIR}/lib/Target/utils)
set(patch_dir ${PROJECT_SOURCE_DIR}/llvm-patches)
set(work ${PROJECT_BINARY_DIR}/llvm-project)
set(UPSTREAM_DIR ${work}/upstream/llvm)
set(PATCHED_DIR ${work}/source/llvm)

set(origin "${RISCVI_LLVM_SOURCE}")
if(NOT origin)
  set(origin "$ENV{RISCVI_LLVM_SOURCE}")
endif()
set(stamp ${work}/upstream/llvm-${STOCK_VERSION})
if(NOT EXISTS ${stamp})
  llvm_prepare(${scripts}/unpack-source ${STOCK_VERSION} ${work}/upstream
    ${origin})
  file(TOUCH ${stamp})
endif()
llvm_prepare(${scripts}/patch-source apply ${patch_dir} ${work})

file(GLOB patches CONFIGURE_DEPENDS ${patch_dir}/*.patch)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
  ${patches} ${stamp} ${RISCVI_LLVM_CONFIG})

add_custom_target(export-patches
  COMMAND ${scripts}/patch-source export ${patch_dir} ${work}
  COMMENT "Writing the edits of ${work}/source to llvm-patches"
  USES_TERMINAL VERBATIM)
