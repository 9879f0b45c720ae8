# Graphics devices without a display, for the command, the tests and the examples. Whatever links
# this gets each API that was found, and SINEW_HAVE_GL or SINEW_HAVE_VULKAN.
add_library(sinew-device STATIC deformer.c fault.c mesa.c)
sinew_configure(sinew-device POSIX)
target_include_directories(sinew-device INTERFACE ..)
target_link_libraries(sinew-device PUBLIC sinew-gpu PRIVATE ${CMAKE_DL_LIBS})
if(SINEW_SANITIZE MATCHES "address|leak")
  target_compile_definitions(sinew-device PRIVATE SINEW_CHECK_LEAKS)
endif()

sinew_use_graphics(sinew-device)
if(SINEW_HAVE_GL)
  target_sources(sinew-device PRIVATE deformer_gl.c headless_gl.c)
  target_compile_definitions(sinew-device INTERFACE SINEW_HAVE_GL)
endif()
if(SINEW_HAVE_VULKAN)
  target_sources(sinew-device PRIVATE deformer_vk.c headless_vk.c)
  target_compile_definitions(sinew-device INTERFACE SINEW_HAVE_VULKAN)
endif()
