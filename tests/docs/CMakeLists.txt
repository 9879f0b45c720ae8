# The manual, held against the build. `ctest -V` lists what each test checked and what it skipped.
if(SINEW_SANITIZE OR SINEW_COVERAGE)
  return()
endif()

function(add_skipped_docs_test name needs)
  add_test(NAME docs/${name} COMMAND ${CMAKE_COMMAND} -E echo "Skipped: needs ${needs}")
  set_tests_properties(docs/${name} PROPERTIES SKIP_REGULAR_EXPRESSION Skipped)
endfunction()

# add_docs_test(NAME SCRIPT [ARGUMENT...])
function(add_docs_test name script)
  add_test(NAME docs/${name}
           COMMAND ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/check_${script}.py ${ARGN})
  set_tests_properties(docs/${name} PROPERTIES LABELS docs TIMEOUT 900)
endfunction()

find_package(Python3 3.10 QUIET COMPONENTS Interpreter)
if(NOT Python3_FOUND)
  add_skipped_docs_test(all "Python 3.10")
  return()
endif()

add_executable(test-docs-load-map load_map.c)
sinew_configure(test-docs-load-map)
target_link_libraries(test-docs-load-map PRIVATE sinew::assets)

set(command $<TARGET_FILE:sinew-command>)
add_docs_test(links links)
add_docs_test(names names ${command})
add_docs_test(json json ${command} $<TARGET_FILE:test-docs-load-map>)
add_docs_test(commands commands ${command} quick)
add_docs_test(slow-commands commands ${command} all)
set_tests_properties(docs/slow-commands PROPERTIES LABELS judges)
if(TARGET sinew-assets-shared)
  add_docs_test(code code ${command} ${CMAKE_C_COMPILER} $<TARGET_LINKER_FILE:sinew-shared>
                $<TARGET_LINKER_FILE:sinew-assets-shared>)
else()
  add_skipped_docs_test(code "the shared libraries")
endif()
