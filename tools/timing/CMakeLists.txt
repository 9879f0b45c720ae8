# What `sinew bench` and bench/ both time. It needs the runtime alone.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(sinew-timing STATIC ${sources})
sinew_configure(sinew-timing POSIX)
target_include_directories(sinew-timing INTERFACE ..)
target_link_libraries(sinew-timing PUBLIC sinew)
