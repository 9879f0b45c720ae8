# Each test_*.c is a cmocka program. Other C files serve the tests of their own folder, and those in
# support/ serve all.
get_property(features GLOBAL PROPERTY SINEW_FEATURES)

add_library(test-support STATIC)
sinew_configure(test-support)
sinew_add_folders(test-support support)
target_include_directories(test-support PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(test-support PUBLIC _XOPEN_SOURCE=700 ${features}
  SINEW_COMMAND="$<TARGET_FILE:sinew-command>" SINEW_DEMO="${PROJECT_SOURCE_DIR}/assets/demo.glb"
  SINEW_SHADERS="${PROJECT_SOURCE_DIR}/shaders" SINEW_ROOT="${PROJECT_SOURCE_DIR}")
target_link_libraries(test-support PUBLIC sinew-render sinew::assets)
sinew_use_library(test-support libcmocka-dev HEADER cmocka.h LIBRARY cmocka)
add_dependencies(test-support sinew-command)

file(GLOB_RECURSE programs CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.c)
foreach(program ${programs})
  get_filename_component(folder ${program} DIRECTORY)
  string(REGEX REPLACE "test_(.*)\\.c$" "\\1" name ${program})
  string(REPLACE "/" "-" target test-${name})
  string(REPLACE "/" "-" shared test-${folder}-shared)

  file(GLOB shared_sources CONFIGURE_DEPENDS ${folder}/*.c)
  list(FILTER shared_sources EXCLUDE REGEX "/test_[^/]*$")
  if(shared_sources AND NOT TARGET ${shared})
    add_library(${shared} STATIC ${shared_sources})
    sinew_configure(${shared})
    target_link_libraries(${shared} PUBLIC test-support)
  endif()

  add_executable(${target} ${program})
  sinew_configure(${target})
  target_link_libraries(${target} PRIVATE $<TARGET_NAME_IF_EXISTS:${shared}> test-support)
  add_test(NAME ${name} COMMAND ${target})
  set_tests_properties(${name} PROPERTIES LABELS ${folder} TIMEOUT 600)
endforeach()

target_compile_definitions(test-gpu-programs PRIVATE SINEW_BUILD="${PROJECT_BINARY_DIR}")
add_dependencies(test-gpu-programs gpu-examples)
if(SINEW_HAVE_VULKAN IN_LIST features)
  sinew_embed_spirv(test-gpu-vulkan probe ${CMAKE_CURRENT_SOURCE_DIR}/gpu/probe.comp)
endif()

set(scripts ${CMAKE_CURRENT_SOURCE_DIR}/project)
add_test(NAME project/layers COMMAND ${scripts}/layers.sh)
add_test(NAME project/headers COMMAND ${scripts}/headers.sh ${CMAKE_C_COMPILER} ${CMAKE_CXX_COMPILER})
add_test(NAME project/install COMMAND ${scripts}/install.sh ${PROJECT_BINARY_DIR})
add_test(NAME project/kernels COMMAND ${scripts}/kernels.sh ${PROJECT_BINARY_DIR})
if(CMAKE_SYSTEM_NAME STREQUAL Linux AND CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64 AND NOT SINEW_SANITIZE)
  foreach(cpu nehalem arm64)
    add_test(NAME judges/kernels-${cpu} COMMAND ${scripts}/kernels.sh ${PROJECT_BINARY_DIR} ${cpu})
    set_tests_properties(judges/kernels-${cpu} PROPERTIES LABELS judges TIMEOUT 600)
  endforeach()
endif()
