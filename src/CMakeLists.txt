# The runtime: libc and libm only.
add_library(sinew STATIC)
sinew_configure(sinew)
sinew_add_folders(sinew ${SINEW_RUNTIME_FOLDERS})
target_include_directories(sinew PUBLIC ${PROJECT_SOURCE_DIR}/include PRIVATE .)
target_link_libraries(sinew PUBLIC ${SINEW_MATH_LIBRARY})
sinew_publish(sinew AS sinew HEADERS sinew.h
              SUMMARY "Plays, blends and skins character animation")

if(NOT SINEW_ASSETS)
  return()
endif()

add_library(sinew-assets STATIC)
sinew_configure(sinew-assets POSIX)
sinew_add_folders(sinew-assets io scene compile edit formats bake load)
target_include_directories(sinew-assets PRIVATE .)

file(GLOB integrations CONFIGURE_DEPENDS LIST_DIRECTORIES false ${PROJECT_SOURCE_DIR}/integrations/*/*)
sinew_embed_tree(sinew-assets ${integrations} ${PROJECT_SOURCE_DIR}/shaders/vat.glsl)

find_package(Threads REQUIRED)
target_link_libraries(sinew-assets PUBLIC sinew)
sinew_use_toolchain_libraries(sinew-assets ${CMAKE_THREAD_LIBS_INIT})
sinew_use_library(sinew-assets libjansson-dev HEADER jansson.h LIBRARY jansson)
sinew_use_library(sinew-assets libspng-dev HEADER spng.h LIBRARY spng)
sinew_use_library(sinew-assets libturbojpeg0-dev HEADER turbojpeg.h LIBRARY turbojpeg)
sinew_use_library(sinew-assets zlib1g-dev HEADER zlib.h LIBRARY z)

sinew_use_library(sinew-assets libopenexr-dev HEADER openexr.h FOLDERS OpenEXR LIBRARY OpenEXRCore)
find_path(SINEW_IMATH_FOLDER ImathConfig.h PATH_SUFFIXES Imath REQUIRED)
target_include_directories(sinew-assets SYSTEM PRIVATE ${SINEW_IMATH_FOLDER})

sinew_use_library(sinew-assets libwebp-dev OPTIONAL WEBP HEADER webp/decode.h LIBRARY webp)
if(SINEW_HAVE_WEBP)
  sinew_use_library(sinew-assets libwebp-dev OPTIONAL WEBPMUX HEADER webp/mux.h LIBRARY webpmux)
endif()
sinew_use_library(sinew-assets libgif-dev OPTIONAL GIF HEADER gif_lib.h LIBRARY gif)
sinew_use_library(sinew-assets libstb-dev OPTIONAL STB HEADER stb_image.h FOLDERS stb LIBRARY stb)

sinew_use_library(sinew-assets libexpat1-dev OPTIONAL EXPAT HEADER expat.h LIBRARY expat)

sinew_use_library(sinew-assets libmeshoptimizer-dev OPTIONAL MESHOPTIMIZER
                  HEADER meshoptimizer.h LIBRARY meshoptimizer)

sinew_use_library(sinew-assets libsimdjson-dev OPTIONAL SIMDJSON HEADER simdjson.h LIBRARY simdjson)
if(SINEW_HAVE_SIMDJSON)
  target_sources(sinew-assets PRIVATE io/json_quick.cpp)
endif()
sinew_use_library(sinew-assets libdraco-dev OPTIONAL DRACO
                  HEADER draco/compression/decode.h LIBRARY draco)
if(SINEW_HAVE_DRACO)
  target_sources(sinew-assets PRIVATE formats/gltf/draco_shim.cpp)
endif()
if(SINEW_HAVE_DRACO OR SINEW_HAVE_SIMDJSON)
  # A program in C alone links the shims too.
  set(cxx_runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
  list(REMOVE_ITEM cxx_runtime "" ${CMAKE_C_IMPLICIT_LINK_LIBRARIES})
  sinew_use_toolchain_libraries(sinew-assets ${cxx_runtime})
endif()

sinew_publish(sinew-assets AS assets HEADERS assets.h
              SUMMARY "Reads, edits, bakes and writes animated characters")
