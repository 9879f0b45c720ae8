# The renderer. What lies outside gl/ and vulkan/ knows no graphics API.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(sinew-render STATIC ${sources})
sinew_configure(sinew-render POSIX)
target_include_directories(sinew-render INTERFACE ..)
target_link_libraries(sinew-render PUBLIC sinew-device sinew-gpu sinew-assets)

set(shaders backdrop.vert backdrop.frag figure.vert figure.frag shadow.vert shadow.frag)
list(TRANSFORM shaders PREPEND ${PROJECT_SOURCE_DIR}/shaders/render/)

sinew_use_graphics(sinew-render)
if(SINEW_HAVE_GL)
  sinew_embed(sinew-render shader ${shaders})
  sinew_add_folders(sinew-render gl)
endif()
if(SINEW_HAVE_VULKAN)
  sinew_embed_spirv(sinew-render spirv ${shaders})
  sinew_add_folders(sinew-render vulkan)
endif()
