# Everything here is compiled with the public headers alone.
#
# Each NN_name/steps.cpp defines steps_NN_name(). They are gathered into one catalogue, which the
# window, the clsandbox command and the tests all read.
file(GLOB step_files CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/[0-9][0-9]_*/steps.cpp)
set(declarations "")
set(entries "")
foreach(step_file IN LISTS step_files)
  get_filename_component(folder ${step_file} DIRECTORY)
  get_filename_component(lesson ${folder} NAME)
  string(APPEND declarations "std::vector<clsandbox::Step> steps_${lesson}();\n")
  string(APPEND entries "      {\"${lesson}\", steps_${lesson}()},\n")

  if(EXISTS ${folder}/main.cpp)
    clsandbox_sources(sources ${folder})
    list(REMOVE_ITEM sources ${step_file})
    # Programs that stand alone, such as host exercises, live in sub-folders named standalone.
    list(FILTER sources EXCLUDE REGEX "/standalone/")
    clsandbox_executable(${lesson} ${sources})
    target_link_libraries(${lesson} PRIVATE shared_by_lessons framework)
    set_property(GLOBAL APPEND PROPERTY CLSANDBOX_PROGRAMS ${lesson})
  endif()
endforeach()

# Lesson 12 asks the system for the current OpenGL context. On Linux it looks that call up by name.
if(APPLE OR WIN32)
  find_package(OpenGL REQUIRED)
  target_link_libraries(12_life_sharing PRIVATE OpenGL::GL)
endif()

clsandbox_sources(sources ${CMAKE_CURRENT_SOURCE_DIR}/shared)
add_library(shared_by_lessons STATIC ${sources})
target_link_libraries(shared_by_lessons PUBLIC framework)
set_property(SOURCE shared/life/board.cpp PROPERTY COMPILE_OPTIONS -O3)

configure_file(catalogue.cpp.in catalogue.cpp @ONLY)
add_library(catalogue STATIC ${CMAKE_CURRENT_BINARY_DIR}/catalogue.cpp ${step_files})
target_link_libraries(catalogue PRIVATE api)
# Each lesson names its cases freely.
set_target_properties(catalogue PROPERTIES UNITY_BUILD OFF)
