# The harness links the runtime alone, so that it builds for any CPU with -DSINEW_ASSETS=OFF.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(sinew-bench ${sources})
set_target_properties(sinew-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(NOT SINEW_TESTS)
  set_target_properties(sinew-bench PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
sinew_configure(sinew-bench)
target_link_libraries(sinew-bench PRIVATE sinew-timing)

# These build their meshes, and so need the assets library.
if(SINEW_ASSETS)
  foreach(name gpu graphs ik morphs retarget)
    add_executable(sinew-bench-${name} ${name}/main.c)
    set_target_properties(sinew-bench-${name} PROPERTIES
      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} EXCLUDE_FROM_ALL $<NOT:$<BOOL:${SINEW_TESTS}>>)
    sinew_configure(sinew-bench-${name})
    target_link_libraries(sinew-bench-${name} PRIVATE sinew-timing sinew-assets)
  endforeach()
  target_link_libraries(sinew-bench-gpu PRIVATE sinew-device)
endif()
