# find_package(sinew) gives sinew::sinew, the runtime, sinew::gpu, and sinew::assets if it was built;
# and with the command, sinew_bake().
include(CMakeFindDependencyMacro)
find_dependency(Threads)
include("${CMAKE_CURRENT_LIST_DIR}/sinew-targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/sinew-bake.cmake")
