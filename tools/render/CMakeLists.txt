# The renderer. What lies outside gl/ knows no graphics API.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(sinew-render STATIC ${sources})
sinew_configure(sinew-render)
target_include_directories(sinew-render INTERFACE ..)
target_compile_definitions(sinew-render PRIVATE _XOPEN_SOURCE=700)
target_link_libraries(sinew-render PUBLIC sinew::assets)

sinew_use_library(sinew-render libepoxy-dev OPTIONAL GL HEADER epoxy/egl.h LIBRARY epoxy)
if(NOT SINEW_HAVE_GL)
  return()
endif()

file(GLOB_RECURSE shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/*)
set(embedder ${PROJECT_SOURCE_DIR}/cmake/embed_shaders.cmake)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/embedded_shaders.h)
add_custom_command(OUTPUT ${embedded}
  COMMAND ${CMAKE_COMMAND} "-DSHADERS=${shaders}" -DOUTPUT=${embedded} -P ${embedder}
  DEPENDS ${shaders} ${embedder} VERBATIM)

sinew_add_folders(sinew-render gl)
target_sources(sinew-render PRIVATE ${embedded})
target_include_directories(sinew-render SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(sinew-render PRIVATE ${CMAKE_DL_LIBS})
if(SINEW_SANITIZE MATCHES "address|leak")
  target_compile_definitions(sinew-render PRIVATE SINEW_CHECK_LEAKS)
endif()
