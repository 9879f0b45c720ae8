# The tarball, and where dpkg is, the .deb. CPack makes them from what is installed.
set(CPACK_PACKAGE_NAME sinew)
set(CPACK_PACKAGE_VENDOR "The sinew developers")
set(CPACK_PACKAGE_CONTACT "The sinew developers <developers@sinew.invalid>")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "character animation, from file to crowd")
set(CPACK_PACKAGE_DESCRIPTION [[
A C library and one command that take an animated character from a glTF, FBX,
COLLADA, MD2, IQM or BVH file to a crowd on screen. It plays and blends clips,
runs state machines, solves IK, retargets, skins on the CPU, OpenGL and Vulkan,
and bakes animation textures.

This package has the command, the libraries and their headers, shaders,
templates for engines, a demo character, examples and the manual.]])
string(TOLOWER "sinew-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}"
       CPACK_PACKAGE_FILE_NAME)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_GENERATOR TGZ)
set(CPACK_VERBATIM_VARIABLES ON)

# Dear ImGui is linked into the command, and its licence asks for its notice to come along.
set(imgui_notice /usr/share/doc/libimgui-dev/copyright)
if(TARGET sinew-viewer AND EXISTS ${imgui_notice})
  install(FILES ${imgui_notice} DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME LICENSE.imgui)
endif()

find_program(SINEW_DPKG_SHLIBDEPS dpkg-shlibdeps)
mark_as_advanced(SINEW_DPKG_SHLIBDEPS)
if(SINEW_DPKG_SHLIBDEPS AND SINEW_SHARED AND CMAKE_VERSION VERSION_GREATER_EQUAL 3.19)
  list(APPEND CPACK_GENERATOR DEB)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/debian/arrange.cmake)

  # What is loaded at run time, which dpkg-shlibdeps cannot see. One API is enough to render.
  set(depends "")
  set(recommends "")
  if(SINEW_HAVE_GL IN_LIST features)
    set(depends libegl1 libegl-mesa0 libgl1-mesa-dri libopengl0)
  endif()
  if(SINEW_HAVE_VULKAN IN_LIST features AND depends)
    list(APPEND recommends "mesa-vulkan-drivers | vulkan-icd")
  elseif(SINEW_HAVE_VULKAN IN_LIST features)
    set(depends "mesa-vulkan-drivers | vulkan-icd")
  endif()
  if(TARGET sinew-viewer)
    list(APPEND recommends libgl1 fonts-dejavu-core)
  endif()
  # Linking the static libraries needs the packages that built them.
  set(suggests blender)
  foreach(library ${libraries})
    get_property(packages TARGET ${library} PROPERTY SINEW_FOUND_PACKAGES)
    list(APPEND suggests ${packages})
  endforeach()
  list(REMOVE_DUPLICATES suggests)
  list(JOIN depends ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
  list(JOIN recommends ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS)
  list(JOIN suggests ", " CPACK_DEBIAN_PACKAGE_SUGGESTS)

  set(shlibs ${libraries})
  list(TRANSFORM shlibs REPLACE ".+" "lib\\0 ${PROJECT_VERSION_MAJOR} sinew (>= ${PROJECT_VERSION})\n")
  file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/shlibs ${shlibs})
  set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA
      ${CMAKE_CURRENT_BINARY_DIR}/shlibs ${CMAKE_CURRENT_LIST_DIR}/debian/triggers)
  set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
endif()

include(CPack)
