# The window of sinew view. Without its packages there is no such target, and the command says so.
find_package(PkgConfig QUIET)
option(SINEW_WITH_VIEWER "Build sinew view if libglfw3-dev and libimgui-dev are installed" ON)
get_property(features GLOBAL PROPERTY SINEW_FEATURES)
if(SINEW_WITH_VIEWER AND PKG_CONFIG_FOUND AND SINEW_HAVE_GL IN_LIST features)
  pkg_check_modules(SINEW_WINDOW QUIET IMPORTED_TARGET imgui glfw3)
endif()
if(NOT TARGET PkgConfig::SINEW_WINDOW)
  message(STATUS "sinew: building without the window, which needs libglfw3-dev and libimgui-dev")
  return()
endif()
set_property(GLOBAL APPEND PROPERTY SINEW_FEATURES SINEW_HAVE_VIEWER)

add_library(sinew-viewer STATIC ui.cpp)
sinew_configure(sinew-viewer POSIX)
sinew_add_folders(sinew-viewer .)
sinew_use_graphics(sinew-viewer)
sinew_embed(sinew-viewer shader
  ${PROJECT_SOURCE_DIR}/shaders/viewer/paint.vert ${PROJECT_SOURCE_DIR}/shaders/viewer/paint.frag)
sinew_embed_bytes(sinew-viewer demo ${PROJECT_SOURCE_DIR}/assets/demo.glb)
target_compile_definitions(sinew-viewer PRIVATE GLFW_INCLUDE_NONE INTERFACE SINEW_HAVE_VIEWER)
target_link_libraries(sinew-viewer PRIVATE
  sinew-common sinew-render sinew-timing PkgConfig::SINEW_WINDOW ${CMAKE_DL_LIBS})
