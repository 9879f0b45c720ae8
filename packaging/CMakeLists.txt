# What the packages hold beyond the libraries and the command, and the packages. Python generates it,
# and without Python the rest still builds and installs.
find_package(Python3 3.10 QUIET COMPONENTS Interpreter)
if(NOT Python3_FOUND)
  message(STATUS "sinew: building without the one-file runtime, the man page and completion, "
                 "which need Python 3.10")
  return()
endif()
set(here ${CMAKE_CURRENT_SOURCE_DIR})
set(python ${Python3_EXECUTABLE} -B)
file(GLOB scripts CONFIGURE_DEPENDS *.py)

set(folder ${PROJECT_BINARY_DIR}/one-file)
list(TRANSFORM SINEW_RUNTIME_FOLDERS REPLACE ".+" "${PROJECT_SOURCE_DIR}/src/\\0/*" OUTPUT_VARIABLE patterns)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns} ${PROJECT_SOURCE_DIR}/include/*)
add_custom_command(OUTPUT ${folder}/sinew.c ${folder}/sinew.h
  COMMAND ${python} ${here}/one_file.py ${folder} ${SINEW_RUNTIME_FOLDERS}
  DEPENDS ${sources} ${scripts} ${PROJECT_SOURCE_DIR}/LICENSE VERBATIM)
add_custom_target(sinew-one-file ALL DEPENDS ${folder}/sinew.c ${folder}/sinew.h)
install(DIRECTORY ${folder} DESTINATION ${CMAKE_INSTALL_DATADIR}/sinew)

if(NOT TARGET sinew-command OR CMAKE_CROSSCOMPILING) # the rest runs the command
  return()
endif()

set(folder ${CMAKE_CURRENT_BINARY_DIR})
set(files ${folder}/sinew.1 ${folder}/sinew ${folder}/_sinew ${folder}/sinew.fish)
add_custom_command(OUTPUT ${files}
  COMMAND ${python} ${here}/command_files.py $<TARGET_FILE:sinew-command> ${folder}
  DEPENDS sinew-command ${scripts} VERBATIM)
add_custom_target(sinew-command-files ALL DEPENDS ${files})
install(FILES ${folder}/sinew.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${folder}/sinew DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES ${folder}/_sinew DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
install(FILES ${folder}/sinew.fish DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)

# SINEW_API_SCRIPT is api.py, told of this build. It wants its action.
get_property(features GLOBAL PROPERTY SINEW_FEATURES)
get_property(libraries GLOBAL PROPERTY SINEW_LIBRARIES)
set(api ${python} ${here}/api.py --command $<TARGET_FILE:sinew-command>
        --sample ${PROJECT_SOURCE_DIR}/assets/demo.glb)
if(SINEW_SHARED AND CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
  foreach(library ${libraries})
    list(APPEND api --library $<TARGET_SONAME_FILE:${library}-shared>)
  endforeach()
  if(NOT SINEW_HAVE_GL IN_LIST features)
    list(APPEND api --unbuilt sinew_gl_)
  endif()
  if(NOT SINEW_HAVE_VULKAN IN_LIST features)
    list(APPEND api --unbuilt sinew_vk_)
  endif()
else()
  list(APPEND api --unbuilt sinew_)
endif()
set(SINEW_API_SCRIPT ${api} PARENT_SCOPE)
add_custom_target(sinew-reference COMMAND ${api} renew VERBATIM)

include(packages.cmake)
