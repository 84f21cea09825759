# The target `product` is all but the tests. Installed, its programs lie together in lib/clsandbox,
# with links in bin, and find lessons/, kernels/ and media/ in share/clsandbox. On Windows they
# lie in bin itself.
set(programs_folder lib/clsandbox)
if(WIN32)
  set(programs_folder bin)
endif()
get_property(programs GLOBAL PROPERTY CLSANDBOX_PROGRAMS)
add_custom_target(product)
add_dependencies(product ${programs})

set_target_properties(${programs} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON
  INSTALL_RPATH $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>)
list(REMOVE_ITEM programs framework)
install(TARGETS ${programs} RUNTIME DESTINATION ${programs_folder} LIBRARY DESTINATION ${programs_folder})

# find_package(clsandbox) finds an installation, or this build folder.
install(TARGETS framework api opencl_headers EXPORT clsandbox
  RUNTIME DESTINATION ${programs_folder} LIBRARY DESTINATION ${programs_folder})
install(DIRECTORY common/clsandbox DESTINATION include)
install(DIRECTORY ${PROJECT_BINARY_DIR}/glad/include/ DESTINATION include/clsandbox/gl)
install(EXPORT clsandbox NAMESPACE clsandbox:: FILE clsandbox-targets.cmake
  DESTINATION lib/cmake/clsandbox)
install(FILES cmake/clsandbox-config.cmake cmake/opencl-loader.cmake
  DESTINATION lib/cmake/clsandbox)
export(EXPORT clsandbox NAMESPACE clsandbox:: FILE clsandbox-targets.cmake)
configure_file(cmake/clsandbox-config.cmake . COPYONLY)
configure_file(cmake/opencl-loader.cmake . COPYONLY)

install(DIRECTORY ${PROJECT_BINARY_DIR}/bin/fonts DESTINATION ${programs_folder})
install(DIRECTORY lessons kernels media DESTINATION share/clsandbox)
install(FILES README.md tutorial.md LICENSE DESTINATION share/doc/clsandbox)
install(DIRECTORY docs DESTINATION share/doc/clsandbox)

if(NOT WIN32)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/links)
  list(FILTER programs INCLUDE REGEX "^(clsandbox|[0-9][0-9]_.*)$")
  foreach(program IN LISTS programs)
    file(CREATE_LINK ../lib/clsandbox/${program} ${PROJECT_BINARY_DIR}/links/${program} SYMBOLIC)
    install(FILES ${PROJECT_BINARY_DIR}/links/${program} DESTINATION bin)
  endforeach()
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The clsandbox contributors")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What is loaded or started at run time; host exercises need a compiler and headers.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
  "pocl-opencl-icd, libgl1, libgl1-mesa-dri, gcc, libc6-dev, binutils, ocl-icd-opencl-dev, libegl-dev, libgl-dev")
if(IS_DIRECTORY "${CLSANDBOX_SIMULATOR}")
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS_PRIVATE_DIRS ${CLSANDBOX_SIMULATOR})
elseif(TARGET clsandbox-oclgrind)
  string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", oclgrind")
endif()
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "xdg-utils")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
  "ffmpeg, cmake, g++, libfmt-dev, opencl-clhpp-headers, golly, clpeak, tigervnc-standalone-server, matchbox-window-manager, novnc")
include(CPack)
