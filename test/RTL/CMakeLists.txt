if(NOT RISCVI_RTL)
  return()
endif()

# The FST reader is in Verilator's runtime, and so in the harness.
get_property(runtime TARGET riscvi_harness PROPERTY VERILATOR_INCLUDE)
add_executable(print-wave Inputs/print_wave.c)
target_include_directories(print-wave SYSTEM PRIVATE ${runtime}/gtkwave)
target_link_libraries(print-wave PRIVATE riscvi_harness z)
set_target_properties(print-wave PROPERTIES LINKER_LANGUAGE CXX)

# The test builds this with Verilator; here it gets our warnings and lint.
add_library(dpi-example OBJECT
  ${PROJECT_SOURCE_DIR}/examples/dpi/riscvi_checker.c)
target_include_directories(dpi-example PRIVATE ${RISCVI_INCLUDE_DIR})
target_link_libraries(dpi-example PRIVATE riscvi_host)

add_library(racing-device MODULE Inputs/racing_device.c)
target_include_directories(racing-device PRIVATE ${RISCVI_INCLUDE_DIR})
target_link_libraries(racing-device PRIVATE riscvi_host)
set_target_properties(racing-device PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec)
