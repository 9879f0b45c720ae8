# The libraries that programs link. Each source is compiled once, into an archive such as
# sinew-assets that shows every name, for the tools and the tests. Its objects then make
# sinew-assets-shared and sinew-assets-static, which show only the public names.
#
# sinew-assets and sinew-gpu call the runtime's public names in the runtime, and carry a hidden copy
# of what they use of its internals. That is sound as the runtime has no global state, and as long
# as the copy has no table that is known by its address, which tests/package/libraries.sh holds.

# Whether `ld -r` and objcopy can hide names in an archive. Link-time optimisation leaves no machine
# code to hide them in, and a compiler that is told of another CPU may be paired with the wrong `ld`.
function(sinew_can_seal result)
  set(${result} OFF PARENT_SCOPE)
  string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
  if(NOT CMAKE_EXECUTABLE_FORMAT STREQUAL ELF OR NOT CMAKE_OBJCOPY OR SINEW_SANITIZE OR SINEW_COVERAGE
     OR CMAKE_C_COMPILER_TARGET OR CMAKE_INTERPROCEDURAL_OPTIMIZATION OR CMAKE_INTERPROCEDURAL_OPTIMIZATION_${type}
     OR "${CMAKE_C_FLAGS} ${CMAKE_C_FLAGS_${type}}" MATCHES "-flto|-m32")
    return()
  endif()
  execute_process(COMMAND ${CMAKE_LINKER} --help OUTPUT_VARIABLE help ERROR_QUIET)
  if(help MATCHES "--force-group-allocation")
    set(${result} ON PARENT_SCOPE)
  endif()
endfunction()

# Writes `file`, the names that the target's headers declare, in a format of export_list.cmake.
function(sinew_list_exports target format file)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/export_list.cmake)
  get_target_property(headers ${target} SINEW_HEADERS)
  file(GLOB every_header ${PROJECT_SOURCE_DIR}/include/sinew/*.h)
  add_custom_command(OUTPUT ${file}
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_SOURCE_DIR}/include/sinew "-DHEADERS=${headers}"
            -DFORMAT=${format} -DMAJOR=${PROJECT_VERSION_MAJOR} -DOUTPUT=${file} -P ${script}
    DEPENDS ${every_header} ${script} VERBATIM)
endfunction()

# Adds <target>-<kind>, with what the two kinds have in common.
function(sinew_add_public_library target kind)
  set(library ${target}-${kind})
  string(TOUPPER ${kind} type)
  add_library(${library} ${type} ${ARGN})
  add_dependencies(${library} ${target})
  get_target_property(name ${target} EXPORT_NAME)
  set_target_properties(${library} PROPERTIES
    OUTPUT_NAME ${target} EXPORT_NAME ${name} LINKER_LANGUAGE C
    ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
  target_include_directories(${library} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  if(target STREQUAL "sinew")
    target_link_libraries(${library} PUBLIC ${SINEW_MATH_LIBRARY})
  else()
    target_link_libraries(${library} PUBLIC sinew-${kind})
  endif()
  if(SINEW_SANITIZE)
    target_link_options(${library} PUBLIC -fsanitize=${SINEW_SANITIZE})
  endif()
endfunction()

function(sinew_add_shared target)
  set(library ${target}-shared)
  set(exports ${CMAKE_CURRENT_BINARY_DIR}/${target})
  if(WIN32)
    set(format def)
    set(options "")
  elseif(APPLE)
    set(format exp)
    set(options LINKER:-exported_symbols_list,${exports}.exp LINKER:-dead_strip)
    set(own_folder @loader_path)
  else()
    set(format map)
    set(options LINKER:--version-script=${exports}.map,--gc-sections,-Bsymbolic-functions)
    set(own_folder $ORIGIN)
  endif()
  sinew_list_exports(${target} ${format} ${exports}.${format})
  sinew_add_public_library(${target} shared $<TARGET_OBJECTS:${target}> ${exports}.${format})
  target_link_options(${library} PRIVATE ${options})
  set_target_properties(${library} PROPERTIES
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR} LINK_DEPENDS ${exports}.${format})
  if(NOT target STREQUAL "sinew")
    # The runtime's archive is among these. It follows the shared runtime, and so gives only internals.
    get_target_property(needed ${target} LINK_LIBRARIES)
    target_link_libraries(${library} PRIVATE ${needed})
    set_property(TARGET ${library} APPEND PROPERTY INSTALL_RPATH ${own_folder})
  endif()
endfunction()

function(sinew_add_static target)
  set(objects $<TARGET_OBJECTS:${target}>)
  sinew_can_seal(can_seal)
  if(can_seal)
    set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/seal.cmake)
    set(names ${CMAKE_CURRENT_BINARY_DIR}/${target}.names)
    set(objects ${CMAKE_CURRENT_BINARY_DIR}/${CMAKE_CFG_INTDIR}/${target}.o)
    set(runtime "")
    if(NOT target STREQUAL "sinew")
      set(runtime -DRUNTIME=$<TARGET_FILE:sinew>
                  -DRUNTIME_NAMES=$<TARGET_PROPERTY:sinew,BINARY_DIR>/sinew.names)
    endif()
    sinew_list_exports(${target} names ${names})
    add_custom_command(OUTPUT ${objects}
      COMMAND ${CMAKE_COMMAND} -DLINKER=${CMAKE_LINKER} -DOBJCOPY=${CMAKE_OBJCOPY} ${runtime}
              -DARCHIVE=$<TARGET_FILE:${target}> -DNAMES=${names} -DOUTPUT=${objects} -P ${script}
      DEPENDS ${target} sinew ${names} ${script} VERBATIM)
  endif()
  sinew_add_public_library(${target} static ${objects})
  if(MSVC) # where a DLL's import library has the plain name
    set_target_properties(${target}-static PROPERTIES OUTPUT_NAME ${target}-static)
  endif()
endfunction()

# sinew_publish(TARGET AS NAME HEADERS HEADER... SUMMARY TEXT) offers a finished archive to programs
# as sinew::NAME, with the functions of those headers and of the ones that they include.
function(sinew_publish target)
  cmake_parse_arguments(PARSE_ARGV 1 public "" "AS;SUMMARY" HEADERS)
  set_target_properties(${target} PROPERTIES
    EXPORT_NAME ${public_AS} SINEW_HEADERS "${public_HEADERS}" SINEW_SUMMARY "${public_SUMMARY}")
  set_property(GLOBAL APPEND PROPERTY SINEW_LIBRARIES ${target})
  if(NOT MSVC)
    # A section for each function lets a linker drop what is not used, even from one large object.
    target_compile_options(${target} PRIVATE -ffunction-sections -fdata-sections)
  endif()
  if(SINEW_SHARED AND NOT WIN32)
    target_compile_definitions(${target} PRIVATE SINEW_EXPORTING)
  endif()
  # Without the first GCC inlines no exported function; without the second objcopy cannot hide the
  # static variables of C++.
  target_compile_options(${target} PRIVATE
    $<$<COMPILE_LANG_AND_ID:C,GNU>:-fno-semantic-interposition>
    $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-fno-gnu-unique>)

  if(SINEW_INSTALL)
    sinew_add_static(${target})
  endif()
  if(SINEW_SHARED)
    sinew_add_shared(${target})
  endif()
  if(SINEW_SHARED AND BUILD_SHARED_LIBS AND NOT SINEW_TESTS)
    add_library(sinew::${public_AS} ALIAS ${target}-shared)
  else()
    add_library(sinew::${public_AS} ALIAS ${target})
  endif()
endfunction()
