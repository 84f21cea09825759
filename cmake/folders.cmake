# Folders build themselves: a new source file, lesson, tool or test needs no list to be edited.

# Adds each sub-folder of `parent` that has a CMakeLists.txt.
function(clsandbox_add_folders parent)
  file(GLOB lists CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/${parent}/*/CMakeLists.txt)
  foreach(list IN LISTS lists)
    get_filename_component(folder ${list} DIRECTORY)
    add_subdirectory(${folder})
  endforeach()
endfunction()

# The .cpp files below `folder`. A name that ends in _posix, _linux, _macos or _windows is built
# only for that system.
function(clsandbox_sources result folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(WIN32)
    list(FILTER sources EXCLUDE REGEX "_(posix|linux|macos)\\.cpp$")
    # The macros of windows.h must not reach the other files of a unit.
    file(GLOB_RECURSE own ${folder}/*_windows.cpp)
    set_property(SOURCE ${own} PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
  elseif(APPLE)
    list(FILTER sources EXCLUDE REGEX "_(windows|linux)\\.cpp$")
  else()
    list(FILTER sources EXCLUDE REGEX "_(windows|macos)\\.cpp$")
  endif()
  set(${result} ${sources} PARENT_SCOPE)
endfunction()

# add_executable, with what each program needs on Windows.
function(clsandbox_executable name)
  add_executable(${name} ${ARGN})
  if(WIN32)
    set(folder ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/windows)
    target_sources(${name} PRIVATE ${folder}/program.rc ${folder}/faster_gpu.c)
  endif()
endfunction()

# A program from the current folder; further arguments are what it links to.
function(clsandbox_program name)
  clsandbox_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
  clsandbox_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE ${ARGN})
  set_property(GLOBAL APPEND PROPERTY CLSANDBOX_PROGRAMS ${name})
endfunction()
