# The tools see the public headers only, so whatever the command does, a program can do.
add_subdirectory(common)
add_subdirectory(render)
add_subdirectory(viewer)

add_executable(sinew-command)
add_executable(sinew::command ALIAS sinew-command)
set_target_properties(sinew-command PROPERTIES
  OUTPUT_NAME sinew EXPORT_NAME command RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
sinew_configure(sinew-command POSIX)
sinew_add_folders(sinew-command cli)
target_link_libraries(sinew-command PRIVATE sinew-common sinew-render sinew-timing sinew-assets
  $<TARGET_NAME_IF_EXISTS:sinew-viewer>)
sinew_use_library(sinew-command libjansson-dev HEADER jansson.h LIBRARY jansson)
