# Runs TableGen for the RISC-V target. Defines TABLE_DIR and the target
# llvm-tables.
#
# A table is rewritten only when its text changes, so a changed pattern
# recompiles the instruction selector and nothing else.

set(TABLE_DIR ${CMAKE_CURRENT_BINARY_DIR}/tables)
file(MAKE_DIRECTORY ${TABLE_DIR}/llvm/TargetParser)
file(GLOB_RECURSE upstream_records ${TARGET_DIR}/*.td)
file(GLOB overlay_records CONFIGURE_DEPENDS ${OVERLAY_DIR}/*.td)

# llvm_table(OUTPUT ROOT OPTION...) makes a table from upstream's records and
# those in extension_dir.
function(llvm_table output root)
  add_custom_command(OUTPUT ${TABLE_DIR}/${output}
    COMMAND ${STOCK_BIN}/llvm-tblgen ${ARGN} --write-if-changed
            -I ${extension_dir} -I ${TARGET_DIR} -I ${STOCK_INCLUDE}
            ${TARGET_DIR}/${root} -o ${TABLE_DIR}/${output}
    DEPENDS ${upstream_records} ${extension_records}
    COMMENT "Generating ${output}" VERBATIM)
  set(tables ${tables} ${TABLE_DIR}/${output} PARENT_SCOPE)
endfunction()

set(extension_dir ${OVERLAY_DIR})
set(extension_records ${overlay_records})
# With its comments the matcher is 86 MB of C++.
llvm_table(RISCVGenDAGISel.inc RISCV.td -gen-dag-isel --omit-comments)
llvm_table(RISCVGenInstrInfo.inc RISCV.td -gen-instr-info)
llvm_table(RISCVGenSubtargetInfo.inc RISCV.td -gen-subtarget)
llvm_table(RISCVGenAsmMatcher.inc RISCV.td -gen-asm-matcher)
llvm_table(RISCVGenAsmWriter.inc RISCV.td -gen-asm-writer)
llvm_table(RISCVGenCompressInstEmitter.inc RISCV.td -gen-compress-inst-emitter)
llvm_table(RISCVGenDisassemblerTables.inc RISCV.td -gen-disassembler)
llvm_table(RISCVGenMCCodeEmitter.inc RISCV.td -gen-emitter)
llvm_table(RISCVGenMCPseudoLowering.inc RISCV.td -gen-pseudo-lowering)
llvm_table(RISCVGenSearchableTables.inc RISCV.td -gen-searchable-tables)
llvm_table(llvm/TargetParser/RISCVTargetParserDef.inc RISCV.td
  -gen-riscv-target-def)

# The extension adds no register, fusion or GlobalISel rule, and these tables
# name opcodes rather than number them. They see it as an empty file, and are
# made once.
set(extension_dir ${CMAKE_CURRENT_BINARY_DIR}/no-extension)
set(extension_records)
file(CONFIGURE OUTPUT ${extension_dir}/RISCVInstrInfoXVI.td CONTENT "")
llvm_table(RISCVGenGlobalISel.inc RISCVGISel.td -gen-global-isel)
llvm_table(RISCVGenMacroFusion.inc RISCV.td -gen-macro-fusion-pred)
llvm_table(RISCVGenRegisterBank.inc RISCV.td -gen-register-bank)
llvm_table(RISCVGenRegisterInfo.inc RISCV.td -gen-register-info)
foreach(stage O0PreLegalize PreLegalize PostLegalize)
  llvm_table(RISCVGen${stage}GICombiner.inc RISCVGISel.td
    -gen-global-isel-combiner -combiners=RISCV${stage}rCombiner)
endforeach()

add_custom_target(llvm-tables DEPENDS ${tables})
