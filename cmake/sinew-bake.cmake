# sinew_bake(NAME FILE <model> FOLDER <folder> [ALL] [FLAGS <flag>...])
#
# Adds a target that runs `sinew bake`, and runs it again when the model, a file that it names, the
# flags or sinew itself change. A relative FILE is in the source folder, and a relative FOLDER in the
# binary one. With Makefiles before CMake 3.20, the files that the model names are not watched.
function(sinew_bake name)
  cmake_parse_arguments(PARSE_ARGV 1 bake "ALL" "FILE;FOLDER" "FLAGS")
  if(NOT bake_FILE OR NOT bake_FOLDER OR bake_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "usage: sinew_bake(NAME FILE <model> FOLDER <folder> [ALL] [FLAGS <flag>...])")
  endif()
  if(NOT TARGET sinew::command)
    message(FATAL_ERROR "sinew_bake needs the sinew command; build sinew with -DSINEW_COMMAND=ON")
  endif()
  get_filename_component(file "${bake_FILE}" ABSOLUTE)
  get_filename_component(folder "${bake_FOLDER}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")
  get_filename_component(parent "${folder}" DIRECTORY)
  set(depfile "${CMAKE_CURRENT_BINARY_DIR}/${name}.d")
  set(watch "")
  if(CMAKE_GENERATOR MATCHES Ninja OR CMAKE_VERSION VERSION_GREATER_EQUAL 3.20)
    set(watch DEPFILE "${depfile}")
  endif()
  if(POLICY CMP0116)
    cmake_policy(SET CMP0116 NEW)
  endif()
  add_custom_command(OUTPUT "${folder}/bake.json"
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${parent}"
    COMMAND sinew::command bake "${file}" ${bake_FLAGS} --depfile "${depfile}" -o "${folder}"
    DEPENDS "${file}" sinew::command ${watch}
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    COMMENT "Baking ${name}" VERBATIM)
  set(all "")
  if(bake_ALL)
    set(all ALL)
  endif()
  add_custom_target(${name} ${all} DEPENDS "${folder}/bake.json")
endfunction()
