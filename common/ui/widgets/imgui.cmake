# Debian describes ImGui to pkg-config. conda-forge does not, and its CMake package would ask for
# the Vulkan SDK. -DIMGUI_HEADERS=DIR -DIMGUI_LIBRARY=FILE chooses another copy.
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
