# The target `fonts` copies the system's fonts to bin/fonts, under the names of their roles.
set(font_folders "")
foreach(root IN LISTS CMAKE_PREFIX_PATH CMAKE_SYSTEM_PREFIX_PATH)
  list(APPEND font_folders ${root}/share/fonts ${root}/fonts)
endforeach()
cmake_path(CONVERT "$ENV{CMAKE_PREFIX_PATH}" TO_CMAKE_PATH_LIST font_roots)
foreach(root IN LISTS font_roots)
  list(APPEND font_folders ${root}/share/fonts ${root}/fonts)
endforeach()
list(APPEND font_folders $ENV{HOME}/.local/share/fonts $ENV{HOME}/Library/Fonts /Library/Fonts)

set(font_copies "")
# Further arguments are file names, the most wanted first.
function(clsandbox_font role)
  find_file(CLSANDBOX_FONT_${role} NAMES ${ARGN} PATHS ${font_folders}
    PATH_SUFFIXES opentype/inter truetype/inter inter rsms-inter-fonts truetype/jetbrains-mono
                  jetbrains-mono-fonts truetype/dejavu dejavu dejavu-sans-fonts
                  dejavu-sans-mono-fonts truetype TTF OTF
    NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
  if(NOT CLSANDBOX_FONT_${role})
    message(FATAL_ERROR "None of these fonts was found: ${ARGN}. Install Inter and JetBrains Mono "
                        "or DejaVu, or name a file with -DCLSANDBOX_FONT_${role}=FILE.")
  endif()
  set(copy ${PROJECT_BINARY_DIR}/bin/fonts/${role}.ttf)
  add_custom_command(OUTPUT ${copy} DEPENDS ${CLSANDBOX_FONT_${role}}
    COMMAND ${CMAKE_COMMAND} -E copy ${CLSANDBOX_FONT_${role}} ${copy} VERBATIM)
  set(font_copies ${font_copies} ${copy} PARENT_SCOPE)
endfunction()

clsandbox_font(regular Inter-Regular.otf Inter-Regular.ttf DejaVuSans.ttf)
clsandbox_font(bold Inter-SemiBold.otf Inter-SemiBold.ttf DejaVuSans-Bold.ttf)
clsandbox_font(italic Inter-Italic.otf Inter-Italic.ttf DejaVuSans-Oblique.ttf DejaVuSans.ttf)
clsandbox_font(code JetBrainsMono-Regular.ttf DejaVuSansMono.ttf)
add_custom_target(fonts DEPENDS ${font_copies})
