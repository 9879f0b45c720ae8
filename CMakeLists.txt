cmake_minimum_required(VERSION 3.18)

file(STRINGS include/sinew/base.h version REGEX "define SINEW_VERSION")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version}")
project(sinew VERSION ${version} LANGUAGES C DESCRIPTION "Character animation, from file to crowd")

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" top_level)
option(SINEW_ASSETS "Build sinew-assets; without it the runtime needs only a C compiler" ON)
option(SINEW_COMMAND "Build the sinew command" ${top_level})
option(SINEW_TESTS "Build the tests and examples" OFF)
option(SINEW_WERROR "Treat warnings as errors" OFF)
set(SINEW_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(top_level AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

if(SINEW_ASSETS)
  enable_language(CXX) # for the shims over Draco and simdjson
endif()

include(GNUInstallDirs)
include(cmake/targets.cmake)

add_subdirectory(src)
add_subdirectory(tools/timing EXCLUDE_FROM_ALL)
if(top_level OR SINEW_TESTS)
  add_subdirectory(bench)
endif()
if(SINEW_ASSETS AND SINEW_COMMAND)
  add_subdirectory(tools)
endif()
if(SINEW_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(examples)
endif()
include(cmake/install.cmake)
