# It all leans on the --wrap of GNU's linkers.
if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
  add_test(NAME fuzz COMMAND ${CMAKE_COMMAND} -E echo "Skipped: needs Linux")
  set_tests_properties(fuzz PROPERTIES SKIP_REGULAR_EXPRESSION Skipped)
  return()
endif()

add_library(fuzz-harness OBJECT)
sinew_configure(fuzz-harness)
sinew_add_folders(fuzz-harness harness)
target_include_directories(fuzz-harness PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(fuzz-harness PUBLIC _GNU_SOURCE
  SINEW_DEMO="${PROJECT_SOURCE_DIR}/assets/demo.glb")
target_link_libraries(fuzz-harness PUBLIC sinew-assets)
target_link_options(fuzz-harness PUBLIC LINKER:--wrap=sinew_write_file)

# It links only where SINEW_SANITIZE has fuzzer-no-link, which needs clang.
if(SINEW_SANITIZE MATCHES fuzzer)
  add_executable(sinew-fuzz libfuzzer.c)
  target_link_options(sinew-fuzz PRIVATE -fsanitize=fuzzer)
else()
  add_library(sinew-fuzz OBJECT libfuzzer.c)
endif()
sinew_configure(sinew-fuzz)
target_link_libraries(sinew-fuzz PRIVATE fuzz-harness)

add_executable(sinew-replay replay.c)
sinew_configure(sinew-replay)
target_link_libraries(sinew-replay PRIVATE fuzz-harness)

add_library(fuzz-harvest OBJECT harvest.c)
sinew_configure(fuzz-harvest)
target_include_directories(fuzz-harvest PRIVATE . ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(fuzz-harvest PUBLIC sinew-assets)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS harvest.c)
file(STRINGS harvest.c wrapped REGEX "^WRAP")
foreach(line ${wrapped})
  string(REGEX MATCH "(sinew_[a-z0-9_]+)," name "${line}")
  target_link_options(fuzz-harvest INTERFACE LINKER:--wrap=${CMAKE_MATCH_1})
endforeach()

get_property(tests DIRECTORY ../tests PROPERTY BUILDSYSTEM_TARGETS)
list(FILTER tests INCLUDE REGEX "^test-(formats|bake|graph|model|rig|compile|io-pixels|io-ktx2)")
list(FILTER tests EXCLUDE REGEX "-(shared|examples)$")
set(growers "")
foreach(test ${tests})
  target_link_libraries(${test} PRIVATE fuzz-harvest)
  list(APPEND growers $<TARGET_FILE:${test}>)
endforeach()

set(seeds ${CMAKE_CURRENT_BINARY_DIR}/seeds)
add_test(NAME fuzz/seeds COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/seed.sh ${seeds} ${growers})
set_tests_properties(fuzz/seeds PROPERTIES FIXTURES_SETUP seeds LABELS fuzz)

file(STRINGS harness/targets.c targets REGEX "^ +{\"")
foreach(line ${targets})
  string(REGEX MATCH "[a-z0-9-]+" target "${line}")
  add_test(NAME fuzz/${target}
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/replay.sh $<TARGET_FILE:sinew-replay> ${target} ${seeds})
  set_tests_properties(fuzz/${target} PROPERTIES FIXTURES_REQUIRED seeds LABELS fuzz TIMEOUT 600
                       SKIP_RETURN_CODE 77)
endforeach()
