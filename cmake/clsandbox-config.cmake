# Gives the target clsandbox::clsandbox, for a lesson of your own.
include(CMakeFindDependencyMacro)
find_dependency(fmt)
include("${CMAKE_CURRENT_LIST_DIR}/opencl-loader.cmake")
find_dependency(OpenCL)
include("${CMAKE_CURRENT_LIST_DIR}/clsandbox-targets.cmake")
