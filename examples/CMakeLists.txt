# A project of its own, against an installed sinew:
#     cmake -S examples -B build/examples -DCMAKE_PREFIX_PATH=PREFIX && cmake --build build/examples
cmake_minimum_required(VERSION 3.18)
project(sinew-examples LANGUAGES C)
if(NOT TARGET sinew::assets)
  find_package(sinew REQUIRED)
endif()

add_executable(minimal minimal.c)
target_link_libraries(minimal PRIVATE sinew::assets)
if(COMMAND sinew_configure)
  sinew_configure(minimal)
endif()
if(TARGET sinew-device)
  add_subdirectory(gpu)
endif()
