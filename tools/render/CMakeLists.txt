# The renderer. What lies outside gl/ knows no graphics API.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(sinew-render STATIC ${sources})
sinew_configure(sinew-render)
target_include_directories(sinew-render INTERFACE ..)
target_compile_definitions(sinew-render PRIVATE _XOPEN_SOURCE=700)
target_link_libraries(sinew-render PUBLIC sinew-device sinew::assets)

sinew_use_graphics(sinew-render)
if(NOT SINEW_HAVE_GL)
  return()
endif()

file(GLOB shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/render/*
                                    ${PROJECT_SOURCE_DIR}/shaders/vat.glsl)
sinew_embed(sinew-render shader ${shaders})
sinew_add_folders(sinew-render gl)
