# How every target of the project is compiled.

# With POSIX the target sees that standard's functions; otherwise only those of C.
function(sinew_configure target)
  if(POSIX IN_LIST ARGN AND NOT WIN32)
    # On macOS the first alone would hide what it adds to POSIX, such as the number of cores.
    target_compile_definitions(${target} PRIVATE _XOPEN_SOURCE=700 $<$<BOOL:${APPLE}>:_DARWIN_C_SOURCE>)
  endif()
  set_target_properties(${target} PROPERTIES
    C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF
    CXX_STANDARD 17
    POSITION_INDEPENDENT_CODE ON
    C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W3 /fp:precise)
    return()
  endif()
  # Fusing a * b + c changes results, and plain C must give the same bits everywhere.
  target_compile_options(${target} PRIVATE
    -ffp-contract=off -fno-math-errno
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wvla
    -Wno-missing-field-initializers
    $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes -Wmissing-prototypes>
    $<$<BOOL:${SINEW_WERROR}>:-Werror>)
  if(SINEW_COVERAGE)
    target_compile_definitions(${target} PRIVATE SINEW_INSTRUMENTED)
    target_compile_options(${target} PRIVATE --coverage -fprofile-update=atomic -Og)
    target_link_options(${target} PUBLIC --coverage)
  endif()
  if(SINEW_SANITIZE)
    target_compile_definitions(${target} PRIVATE SINEW_INSTRUMENTED)
    target_compile_options(${target} PRIVATE
      -fsanitize=${SINEW_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    target_link_options(${target} PUBLIC -fsanitize=${SINEW_SANITIZE})
  endif()
endfunction()

# Adds every C file under the given folders. One named *_sse2.c, *_avx2.c, *_avx512.c, *_neon.c
# or *_wasm.c is built for that instruction set, and only for the CPUs that may have it.
function(sinew_add_folders target)
  list(TRANSFORM ARGN APPEND "/*.c" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  set(cpu "${CMAKE_SYSTEM_PROCESSOR}")
  if(APPLE AND CMAKE_OSX_ARCHITECTURES MATCHES ";")
    message(FATAL_ERROR "sinew builds for one CPU at a time; join the two builds with lipo.")
  elseif(APPLE AND CMAKE_OSX_ARCHITECTURES)
    set(cpu ${CMAKE_OSX_ARCHITECTURES})
  elseif(MSVC) # which may build for another CPU than its own
    string(REPLACE x64 x86_64 cpu "${CMAKE_C_COMPILER_ARCHITECTURE_ID}")
  endif()
  if(NOT cpu MATCHES "^(x86_64|AMD64|amd64)$" OR NOT CMAKE_SIZEOF_VOID_P EQUAL 8)
    list(FILTER sources EXCLUDE REGEX "_(sse2|avx2|avx512)\\.c$")
  endif()
  if(NOT cpu MATCHES "^(aarch64|ARM64|arm64)$" OR NOT CMAKE_SIZEOF_VOID_P EQUAL 8)
    list(FILTER sources EXCLUDE REGEX "_neon\\.c$")
  endif()
  if(cpu MATCHES "^wasm" OR EMSCRIPTEN)
    set(flags_wasm -msimd128)
  else()
    list(FILTER sources EXCLUDE REGEX "_wasm\\.c$")
  endif()
  if(MSVC)
    set(flags_avx2 /arch:AVX2)
    set(flags_avx512 /arch:AVX512)
  else()
    set(flags_avx2 -mavx2 -mfma)
    set(flags_avx512 -mavx512f -mavx512dq -mavx512bw -mavx512vl -mavx512vbmi -mfma)
  endif()
  if(MINGW AND CMAKE_C_COMPILER_ID STREQUAL GNU) # which does not align the stack past 16 bytes
    list(APPEND flags_avx2 -Wa,-muse-unaligned-vector-move)
    list(APPEND flags_avx512 -Wa,-muse-unaligned-vector-move)
  endif()
  foreach(source ${sources})
    if(source MATCHES "_(avx2|avx512|wasm)\\.c$")
      set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS "${flags_${CMAKE_MATCH_1}}")
    endif()
  endforeach()
  target_sources(${target} PRIVATE ${sources})
endfunction()

# Links a system library to the target, by its header and its file. With OPTIONAL <NAME> the target
# goes without one that is absent, and otherwise it, the caller and the tests get SINEW_HAVE_<NAME>.
function(sinew_use_library target package)
  cmake_parse_arguments(PARSE_ARGV 2 use "" "HEADER;OPTIONAL" "LIBRARY;FOLDERS")
  string(MAKE_C_IDENTIFIER "SINEW_${use_HEADER}" id)
  find_path(${id}_FOLDER ${use_HEADER} PATH_SUFFIXES ${use_FOLDERS})
  find_library(${id}_LIBRARY NAMES ${use_LIBRARY})
  mark_as_advanced(${id}_FOLDER ${id}_LIBRARY)
  if(use_OPTIONAL)
    option(SINEW_WITH_${use_OPTIONAL} "Use ${package} if it is installed" ON)
    if(NOT SINEW_WITH_${use_OPTIONAL} OR NOT ${id}_FOLDER OR NOT ${id}_LIBRARY)
      message(STATUS "sinew: building without ${package}")
      return()
    endif()
    target_compile_definitions(${target} PRIVATE SINEW_HAVE_${use_OPTIONAL})
    set_property(GLOBAL APPEND PROPERTY SINEW_FEATURES SINEW_HAVE_${use_OPTIONAL})
    set(SINEW_HAVE_${use_OPTIONAL} ON PARENT_SCOPE)
  elseif(NOT ${id}_FOLDER OR NOT ${id}_LIBRARY)
    message(FATAL_ERROR "${target} needs ${use_HEADER} (Debian's ${package}). `make` installs what "
                        "is missing; -DSINEW_ASSETS=OFF builds the runtime alone.")
  endif()
  target_include_directories(${target} SYSTEM PRIVATE ${${id}_FOLDER})
  target_link_libraries(${target} PRIVATE ${${id}_LIBRARY})
  get_filename_component(file ${${id}_LIBRARY} NAME_WE)
  string(REGEX REPLACE "^lib" "" name ${file})
  set_property(TARGET ${target} APPEND PROPERTY SINEW_FOUND_LIBRARIES ${name})
  set_property(TARGET ${target} APPEND PROPERTY SINEW_FOUND_PACKAGES ${package})
endfunction()

# Links libraries that the toolchain has, by their names.
function(sinew_use_toolchain_libraries target)
  target_link_libraries(${target} PRIVATE ${ARGN})
  set_property(TARGET ${target} APPEND PROPERTY SINEW_TOOLCHAIN_LIBRARIES ${ARGN})
endfunction()

# Gives the target embedded_<prefix>s.h, with each file's text as a string named <prefix>_<file>.
function(sinew_embed target prefix)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embed.cmake)
  set(header ${CMAKE_CURRENT_BINARY_DIR}/embedded_${prefix}s.h)
  add_custom_command(OUTPUT ${header}
    COMMAND ${CMAKE_COMMAND} "-DFILES=${ARGN}" -DPREFIX=${prefix} -DOUTPUT=${header} -P ${script}
    DEPENDS ${ARGN} ${SINEW_SHADER_FILES} ${script} VERBATIM)
  target_sources(${target} PRIVATE ${header})
  target_include_directories(${target} SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()

# Gives the target embedded_<name>.h, with the file's bytes as an array of that name.
function(sinew_embed_bytes target name file)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embed_bytes.cmake)
  set(header ${CMAKE_CURRENT_BINARY_DIR}/embedded_${name}.h)
  add_custom_command(OUTPUT ${header}
    COMMAND ${CMAKE_COMMAND} -DFILE=${file} -DNAME=${name} -DOUTPUT=${header} -P ${script}
    DEPENDS ${file} ${script} VERBATIM)
  target_sources(${target} PRIVATE ${header})
  target_include_directories(${target} SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()

# Gives the target embedded_files.h, a table of each file's text by its path in the project.
function(sinew_embed_tree target)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embed_tree.cmake)
  set(header ${CMAKE_CURRENT_BINARY_DIR}/embedded/embedded_files.h)
  add_custom_command(OUTPUT ${header}
    COMMAND ${CMAKE_COMMAND} "-DFILES=${ARGN}" -DROOT=${PROJECT_SOURCE_DIR} -DOUTPUT=${header} -P ${script}
    DEPENDS ${ARGN} ${script} VERBATIM)
  target_sources(${target} PRIVATE ${header})
  target_include_directories(${target} SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded)
endfunction()
