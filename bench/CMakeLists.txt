# The harness links the runtime alone, so that it builds for any CPU with -DSINEW_ASSETS=OFF.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(sinew-bench ${sources})
set_target_properties(sinew-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(NOT SINEW_TESTS)
  set_target_properties(sinew-bench PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
sinew_configure(sinew-bench)
target_link_libraries(sinew-bench PRIVATE sinew-timing)
