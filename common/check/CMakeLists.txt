clsandbox_library(check os compute calls)
set_property(SOURCE host_program.cpp APPEND PROPERTY COMPILE_DEFINITIONS
  CLSANDBOX_OPENCL_HEADERS="${OpenCL_INCLUDE_DIR}"
  CLSANDBOX_OPENCL_LIBRARY="${OpenCL_LIBRARY}")
