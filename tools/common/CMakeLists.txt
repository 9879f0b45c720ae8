# What the command line and the window share.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(sinew-common STATIC ${sources})
sinew_configure(sinew-common POSIX)
sinew_embed(sinew-common script ${CMAKE_CURRENT_SOURCE_DIR}/blender_export.py)
target_link_libraries(sinew-common PUBLIC sinew-device sinew-assets)
