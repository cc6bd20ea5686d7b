add_library(riscvi_isa STATIC
  coding.c compressed.c disassemble.c extensions.c table.c)
target_link_libraries(riscvi_isa PUBLIC riscvi_host)
set_target_properties(riscvi_isa PROPERTIES
  POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
# A row that draws a warning still builds, so that the tools can judge it.
set_source_files_properties(table.c PROPERTIES COMPILE_OPTIONS -Wno-error)

add_executable(write-xvi write_xvi.c)
target_link_libraries(write-xvi PRIVATE riscvi_isa)
set_target_properties(write-xvi PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec)

# Target code that includes <xvi.h> depends on the target riscvi_xvi_header.
file(MAKE_DIRECTORY ${RISCVI_INCLUDE_DIR})
add_custom_command(OUTPUT ${RISCVI_INCLUDE_DIR}/xvi.h
  COMMAND write-xvi xvi.h < ${CMAKE_CURRENT_SOURCE_DIR}/xvi.h.in
  COMMAND ${CMAKE_COMMAND} -E copy_if_different xvi.h ${RISCVI_INCLUDE_DIR}
  DEPENDS write-xvi xvi.h.in COMMENT "Writing xvi.h" VERBATIM)
add_custom_target(riscvi_xvi_header ALL DEPENDS ${RISCVI_INCLUDE_DIR}/xvi.h)
install(FILES ${RISCVI_INCLUDE_DIR}/xvi.h DESTINATION include)
