# cmake -S . -B build -DCMAKE_PREFIX_PATH=PREFIX && cmake --build build
cmake_minimum_required(VERSION 3.16)
project(commits C)

find_package(riscvi_ref 0.1 REQUIRED)

add_executable(commits commits.c)
target_link_libraries(commits PRIVATE riscvi::ref)

add_executable(commits-static commits.c)
target_link_libraries(commits-static PRIVATE riscvi::ref_static)
