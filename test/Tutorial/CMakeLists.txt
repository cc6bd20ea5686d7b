add_custom_target(check-tutorial
  COMMAND riscvi lit -Dtutorial --show-all ${CMAKE_CURRENT_SOURCE_DIR}
  USES_TERMINAL VERBATIM)
