# riscvi_sim_library(NAME FOLDER SOURCES file... LINK library...) adds a static
# library that can go into a shared one.
function(riscvi_sim_library name folder)
  cmake_parse_arguments(PARSE_ARGV 2 ARG "" "" "SOURCES;LINK")
  list(TRANSFORM ARG_SOURCES PREPEND ${folder}/)
  add_library(${name} STATIC ${ARG_SOURCES})
  target_link_libraries(${name} PUBLIC riscvi_host ${ARG_LINK})
  set_target_properties(${name} PROPERTIES
    POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
endfunction()

# What the hart and the platform both stand on.
riscvi_sim_library(riscvi_base core SOURCES error.c image.c ram.c tally.c)
riscvi_sim_library(riscvi_hart core SOURCES csr.c decoder.c hart.c ref.c
  LINK riscvi_base riscvi_isa)
riscvi_sim_library(riscvi_fast fast SOURCES engine.c fused.c single.c
  LINK riscvi_hart)
riscvi_sim_library(riscvi_platform platform
  SOURCES console.c devices.c host_calls.c host_files.c platform.c plugins.c
  LINK riscvi_base ${CMAKE_DL_LIBS})
riscvi_sim_library(riscvi_options front SOURCES halt.c options.c
  LINK riscvi_base)
riscvi_sim_library(riscvi_symbols front SOURCES symbols.c
  LINK PkgConfig::Dw PkgConfig::Elf)
riscvi_sim_library(riscvi_front front
  SOURCES decode.c json.c output.c profile.c repetition.c report.c session.c
          trace.c verdict.c
  LINK riscvi_isa riscvi_options riscvi_platform riscvi_symbols
       PkgConfig::Jansson)
riscvi_sim_library(riscvi_machine machine SOURCES machine.c
  LINK riscvi_fast riscvi_front)

add_executable(riscvi32r-sim machine/main.c)
target_link_libraries(riscvi32r-sim PRIVATE riscvi_machine)

# The libraries that users link are whole: each needs only libc.
set(reference $<TARGET_OBJECTS:riscvi_hart> $<TARGET_OBJECTS:riscvi_base>
  $<TARGET_OBJECTS:riscvi_isa>)
add_library(riscvi_ref STATIC ${reference})
add_library(riscvi_ref_shared SHARED ${reference})
set_target_properties(riscvi_ref riscvi_ref_shared PROPERTIES
  OUTPUT_NAME riscvi_ref LINKER_LANGUAGE C)
set_target_properties(riscvi_ref_shared PROPERTIES SOVERSION 0)
add_library(riscvi_nemu SHARED core/nemu.c)
target_link_libraries(riscvi_nemu PRIVATE riscvi_hart)
target_link_options(riscvi_nemu PRIVATE LINKER:--exclude-libs,ALL)

foreach(header core/riscvi_ref.h platform/riscvi_device.h)
  cmake_path(GET header FILENAME name)
  configure_file(${header} ${RISCVI_INCLUDE_DIR}/${name} COPYONLY)
endforeach()

foreach(part lockstep rtl)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${part}/CMakeLists.txt)
    add_subdirectory(${part})
  endif()
endforeach()
