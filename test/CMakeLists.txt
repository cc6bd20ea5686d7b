configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

# Programs that only tests run stay out of bin/.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec)

add_executable(expect-status Inputs/expect-status.c)
target_link_libraries(expect-status PRIVATE riscvi_host)

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
