# utils/dev bench. It measures a checkout, and is not installed.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(riscvi-bench ${sources})
target_link_libraries(riscvi-bench PRIVATE riscvi_utils)
set_target_properties(riscvi-bench PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec)
