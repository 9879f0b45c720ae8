# sinew-gpu has the calls of each API that is installed.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(sinew-gpu STATIC ${sources})
sinew_configure(sinew-gpu)
target_include_directories(sinew-gpu PRIVATE .. ${PROJECT_SOURCE_DIR})
target_link_libraries(sinew-gpu PUBLIC sinew)

set(shaders ${PROJECT_SOURCE_DIR}/shaders)
set(compute_passes ${shaders}/passes/deform.comp ${shaders}/passes/tangents.comp)
set(headers "")
sinew_use_graphics(sinew-gpu)
if(SINEW_HAVE_GL)
  sinew_add_folders(sinew-gpu gl)
  sinew_embed(sinew-gpu pass_text ${compute_passes} ${shaders}/passes/deform.vert
              ${shaders}/deform.glsl ${shaders}/frames.glsl)
  sinew_use_toolchain_libraries(sinew-gpu ${CMAKE_DL_LIBS})
  list(APPEND headers gpu_gl.h)
endif()
if(SINEW_HAVE_VULKAN)
  sinew_add_folders(sinew-gpu vulkan)
  sinew_embed_spirv(sinew-gpu pass_code ${compute_passes})
  list(APPEND headers gpu_vulkan.h)
endif()

if(headers)
  sinew_publish(sinew-gpu AS gpu HEADERS ${headers}
                SUMMARY "Deforms characters with OpenGL and Vulkan")
endif()
