# The devices do the heavy work, so most host code trades speed for a short build.
# A target with hot loops asks for more with clsandbox_optimise().
set(CMAKE_CXX_FLAGS_RELEASE "-O1 -DNDEBUG")

add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
  # It objects to every look-up that takes a temporary key and returns a reference.
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wno-dangling-reference>)
endif()
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  # Without this, no function of the shared library could be inlined.
  add_compile_options(-fno-semantic-interposition)
endif()
if(WIN32)
  add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN)
  # No GNU-only C++. One unit for a target has more sections than a plain object file holds.
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wpedantic> -Wa,-mbig-obj)
  # Drivers compile on the caller's stack, which is as large as this on other systems.
  add_link_options(LINKER:--stack,8388608)
endif()
if(CLSANDBOX_WERROR)
  add_compile_options(-Werror)
endif()

function(clsandbox_optimise target)
  target_compile_options(${target} PRIVATE -O2)
endfunction()

# One unit for each target builds three times as fast from cold, since most of a file's time goes
# into templates that its neighbours use too. A Debug build keeps the files apart, for quick edits.
if(CMAKE_BUILD_TYPE STREQUAL "Release" AND NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

if(CLSANDBOX_SANITIZE)
  add_compile_definitions(CLSANDBOX_SANITIZED)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=undefined)
  # Oclgrind's classes have no type information for this check to read.
  add_compile_options(-fno-sanitize=vptr)
  add_link_options(-fsanitize=address,undefined)
endif()
