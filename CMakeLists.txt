cmake_minimum_required(VERSION 3.20)
project(clsandbox VERSION 0.1.0 DESCRIPTION "A sandbox for learning OpenCL" LANGUAGES C CXX)

if(WIN32)
  enable_language(RC)
endif()

option(CLSANDBOX_WERROR "Treat compiler warnings as errors" OFF)
option(CLSANDBOX_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
option(CLSANDBOX_TESTS "Build the tests" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

# Programs find their helpers, fonts and the framework beside themselves, so the folder can move.
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(cmake/compiler.cmake)
include(cmake/dependencies.cmake)
include(cmake/folders.cmake)

add_subdirectory(common)
add_subdirectory(lessons)
clsandbox_add_folders(tools)
include(cmake/install.cmake)

if(CLSANDBOX_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
