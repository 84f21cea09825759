find_path(OPENCL_LAYER_HEADERS CL/cl_layer.h HINTS ${OpenCL_INCLUDE_DIRS})
if(NOT OPENCL_LAYER_HEADERS)
  message(STATUS "No CL/cl_layer.h: host calls will not be recorded")
  return()
endif()

# The names of the API's constants, such as CL_DEVICE_NAME, come from the header itself.
file(STRINGS ${OPENCL_LAYER_HEADERS}/CL/cl.h defines
  REGEX "^#define CL_[A-Za-z0-9_]+ +0x(09|1[0-2])[0-9A-F][0-9A-F]$")
list(TRANSFORM defines REPLACE "#define ([^ ]+) +(.+)" "{\\2, \"\\1\"},\n")
string(JOIN "" constants ${defines})
file(CONFIGURE OUTPUT constants.inc CONTENT "${constants}")

clsandbox_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
# It takes the error texts alone: the rest of `devices` would tie it to the loader that loads it.
add_library(clsandbox-layer MODULE ${sources} ${PROJECT_SOURCE_DIR}/common/devices/errors.cpp)
set_target_properties(clsandbox-layer PROPERTIES PREFIX "" CXX_VISIBILITY_PRESET hidden)
target_include_directories(clsandbox-layer SYSTEM PRIVATE
  ${OPENCL_LAYER_HEADERS} ${CMAKE_CURRENT_BINARY_DIR})
# The layer serves programs of any OpenCL version, so it takes none of the project's 1.2 settings.
target_compile_definitions(clsandbox-layer PRIVATE CL_TARGET_OPENCL_VERSION=300)
target_link_libraries(clsandbox-layer PRIVATE tracing)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  # It lives in other people's processes, and must not offer them its copy of our libraries.
  target_link_options(clsandbox-layer PRIVATE LINKER:--exclude-libs,ALL LINKER:-z,nodelete)
endif()
set_property(GLOBAL APPEND PROPERTY CLSANDBOX_PROGRAMS clsandbox-layer)
