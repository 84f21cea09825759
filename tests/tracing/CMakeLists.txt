if(NOT TARGET clsandbox-layer)
  return()
endif()

# Small programs for the layer to watch. Each makes the mistake that its first word names.
add_executable(faulty_host programs/faulty_host.c)
target_link_libraries(faulty_host PRIVATE opencl_headers OpenCL::OpenCL)
target_compile_options(faulty_host PRIVATE -g -O0)
add_executable(unusual_host programs/unusual_host.c)
target_compile_definitions(unusual_host PRIVATE CL_TARGET_OPENCL_VERSION=300)
target_link_libraries(unusual_host PRIVATE OpenCL::OpenCL)
add_executable(newer_loader programs/newer_loader.c)
target_include_directories(newer_loader SYSTEM PRIVATE ${OpenCL_INCLUDE_DIRS})
target_compile_definitions(newer_loader PRIVATE CL_TARGET_OPENCL_VERSION=300)
target_link_libraries(newer_loader PRIVATE ${CMAKE_DL_LIBS})

add_executable(test_tracing layer_test.cpp sharing_test.cpp specification_test.cpp
  timeline_test.cpp watching_test.cpp)
target_link_libraries(test_tracing PRIVATE test_support)
add_dependencies(test_tracing faulty_host unusual_host newer_loader clsandbox-layer clsandbox-probe)

find_package(OpenGL COMPONENTS OpenGL EGL)
if(TARGET OpenGL::OpenGL AND TARGET OpenGL::EGL)
  add_executable(faulty_sharing programs/faulty_sharing.c)
  target_link_libraries(faulty_sharing PRIVATE
    opencl_headers OpenCL::OpenCL OpenGL::OpenGL OpenGL::EGL)
  add_dependencies(test_tracing faulty_sharing)
endif()

add_test(NAME tracing COMMAND test_tracing)
set_tests_properties(tracing PROPERTIES TIMEOUT 2400)
