# A project that knows Clave only as an installed package. Its source comes from docs/api.md.
cmake_minimum_required(VERSION 3.18)
project(Outside C)
find_package(Clave 0.1 REQUIRED)
add_executable(example example.c)
target_link_libraries(example PRIVATE Clave::clave)
