# The harness links the runtime alone, so that it builds for any CPU with -DSINEW_ASSETS=OFF.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(sinew-bench ${sources})
set_target_properties(sinew-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(NOT SINEW_TESTS)
  set_target_properties(sinew-bench PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
sinew_configure(sinew-bench)
target_link_libraries(sinew-bench PRIVATE sinew-timing)

# This one builds its meshes, and so needs the assets library.
if(SINEW_ASSETS)
  add_executable(sinew-bench-morphs morphs/main.c)
  set_target_properties(sinew-bench-morphs PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} EXCLUDE_FROM_ALL $<NOT:$<BOOL:${SINEW_TESTS}>>)
  sinew_configure(sinew-bench-morphs)
  target_link_libraries(sinew-bench-morphs PRIVATE sinew-timing sinew::assets)
endif()
