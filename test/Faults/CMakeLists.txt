add_custom_target(check-faults
  COMMAND ${RISCVI_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/campaign.py
          $<TARGET_FILE:riscvi> ${CMAKE_CURRENT_BINARY_DIR}
  USES_TERMINAL VERBATIM)

add_custom_target(check-mutants
  COMMAND ${RISCVI_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/mutants.py
          $<TARGET_FILE_DIR:riscvi>/.. ${CMAKE_CURRENT_BINARY_DIR}/mutants
  USES_TERMINAL VERBATIM)

add_custom_target(check-core-proofs
  COMMAND ${RISCVI_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/core_proofs.py
          $<TARGET_FILE:riscvi> ${CMAKE_CURRENT_BINARY_DIR}/core-proofs
  USES_TERMINAL VERBATIM)

add_custom_target(check-pattern-proofs
  COMMAND ${RISCVI_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/pattern_proofs.py
          $<TARGET_FILE:riscvi> ${CMAKE_CURRENT_BINARY_DIR}/pattern-proofs
  USES_TERMINAL VERBATIM)
