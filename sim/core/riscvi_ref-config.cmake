# find_package(riscvi_ref) gives the targets riscvi::ref, which is shared, and
# riscvi::ref_static.

if(TARGET riscvi::ref)
  return()
endif()

get_filename_component(_riscvi_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.."
  ABSOLUTE)
add_library(riscvi::ref SHARED IMPORTED)
set_target_properties(riscvi::ref PROPERTIES
  IMPORTED_LOCATION "${_riscvi_prefix}/lib/libriscvi_ref.so")
add_library(riscvi::ref_static STATIC IMPORTED)
set_target_properties(riscvi::ref_static PROPERTIES
  IMPORTED_LOCATION "${_riscvi_prefix}/lib/libriscvi_ref.a")
set_target_properties(riscvi::ref riscvi::ref_static PROPERTIES
  INTERFACE_INCLUDE_DIRECTORIES "${_riscvi_prefix}/include")
unset(_riscvi_prefix)
