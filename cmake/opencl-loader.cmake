# Oclgrind 26.03 installs a libOpenCL.so that is its simulator. pkg-config knows the real loader.
find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  pkg_get_variable(loader_folder OpenCL libdir)
  find_library(OpenCL_LIBRARY OpenCL HINTS ${loader_folder})
endif()
