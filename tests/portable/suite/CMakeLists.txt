# The runtime's tests as one program, for a target that has only a C library. The runtime is built as
# a user builds it. What the tests need of sinew-assets is built from its own sources, over this
# folder's stand-ins for cmocka, jansson and files.
cmake_minimum_required(VERSION 3.18)
project(sinew-suite C)

get_filename_component(root ../../.. ABSOLUTE)
set(SINEW_ASSETS OFF)
set(SINEW_WERROR ON)
add_subdirectory(${root} sinew EXCLUDE_FROM_ALL)
add_subdirectory(${root}/bench bench)

add_executable(suite)
sinew_configure(suite POSIX)
target_include_directories(suite PRIVATE . ${root}/src ${root}/tests ${PROJECT_BINARY_DIR})
target_link_libraries(suite PRIVATE sinew)
# Paths are from the folder that suite.sh fills.
target_compile_definitions(suite PRIVATE
  SINEW_DEMO="none.sinew" SINEW_ROOT="." SINEW_BUILD="." SINEW_COMMAND="sinew")
# Optimising the tests takes longer than it saves.
target_compile_options(suite PRIVATE -O0)
if(CMAKE_SIZEOF_VOID_P EQUAL 4) # where only the runtime is promised
  target_compile_options(suite PRIVATE -Wno-shorten-64-to-32)
elseif(MINGW) # whose isfinite warns of a double
  target_compile_options(suite PRIVATE -Wno-float-conversion)
endif()

set(src ${root}/src)
sinew_add_folders(suite ${src}/scene ${src}/compile ${src}/edit ${src}/bake/make)
target_sources(suite PRIVATE
  ${src}/bake/axes.c ${src}/bake/bake.c
  ${src}/formats/graph/read.c ${src}/formats/graph/read_records.c
  ${src}/formats/rig_map.c ${src}/formats/sinew.c
  ${src}/io/buffer.c ${src}/io/encodings.c ${src}/io/json_read.c ${src}/io/numbers.c)
if(UNIX OR WIN32)
  find_package(Threads REQUIRED)
  target_sources(suite PRIVATE
    ${src}/io/pool.c ${src}/io/system/threads_$<IF:$<BOOL:${WIN32}>,windows,posix>.c)
  target_link_libraries(suite PRIVATE Threads::Threads)
else()
  target_compile_definitions(suite PRIVATE SUITE_LACKS_THREADS)
endif()

set(folders support base anim deform graph model rig vat portable/suite)
list(TRANSFORM folders REPLACE ".+" "${root}/tests/\\0/*.c")
file(GLOB sources CONFIGURE_DEPENDS ${folders})
list(REMOVE_ITEM sources ${root}/tests/support/host.c)
target_sources(suite PRIVATE ${sources})

foreach(source ${sources})
  if(source MATCHES "([^/]+)/test_([^/]+)\\.c$")
    set(function ${CMAKE_MATCH_1}_${CMAKE_MATCH_2}_main)
    string(APPEND programs "PROGRAM(\"${CMAKE_MATCH_1}/${CMAKE_MATCH_2}\", ${function})\n")
    set_source_files_properties(${source} PROPERTIES
      COMPILE_DEFINITIONS main=${function} COMPILE_OPTIONS -Wno-missing-prototypes)
  endif()
endforeach()
file(GENERATE OUTPUT programs.h CONTENT "${programs}")
