# Debian describes ImGui to pkg-config. conda-forge does not, and its CMake package would ask for
# the Vulkan SDK. -DIMGUI_HEADERS=DIR -DIMGUI_LIBRARY=FILE chooses another copy.
# Where there is no package, -DIMGUI_SOURCE=DIR names ImGui's source, to be compiled here.
if(IMGUI_SOURCE)
  file(GLOB sources ${IMGUI_SOURCE}/imgui*.cpp ${IMGUI_SOURCE}/backends/imgui_impl_opengl3.cpp
    ${IMGUI_SOURCE}/backends/imgui_impl_sdl.cpp ${IMGUI_SOURCE}/backends/imgui_impl_sdl2.cpp)
  list(FILTER sources EXCLUDE REGEX "imgui_demo\\.cpp$")
  add_library(imgui_with_back_ends STATIC ${sources})
  set_target_properties(imgui_with_back_ends PROPERTIES UNITY_BUILD OFF)
  target_include_directories(imgui_with_back_ends SYSTEM PUBLIC ${IMGUI_SOURCE})
  target_link_libraries(imgui_with_back_ends PRIVATE PkgConfig::SDL2 $<$<PLATFORM_ID:Windows>:imm32>)
  target_compile_options(imgui_with_back_ends PRIVATE -w)
  return()
endif()

add_library(imgui_with_back_ends INTERFACE)
if(NOT IMGUI_LIBRARY)
  pkg_check_modules(IMGUI IMPORTED_TARGET imgui)
endif()
if(TARGET PkgConfig::IMGUI)
  target_link_libraries(imgui_with_back_ends INTERFACE PkgConfig::IMGUI)
else()
  find_path(IMGUI_HEADERS imgui.h PATH_SUFFIXES imgui REQUIRED)
  find_library(IMGUI_LIBRARY imgui REQUIRED)
  target_include_directories(imgui_with_back_ends SYSTEM INTERFACE ${IMGUI_HEADERS})
  target_link_libraries(imgui_with_back_ends INTERFACE ${IMGUI_LIBRARY})
endif()
