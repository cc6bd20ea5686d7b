# The long campaign. Csmith's programs cost more and reach less, so get fewer.
set(fuzz $<TARGET_FILE:riscvi> fuzz --out ${PROJECT_BINARY_DIR}/fuzz-out)
add_custom_target(check-fuzz
  COMMAND ${fuzz} --seeds 1..100
  COMMAND ${fuzz} --seeds 101..2000 --generators patterns,streams --builds 2
  USES_TERMINAL VERBATIM)
