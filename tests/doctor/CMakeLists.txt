# Small drivers for the doctor to find fault with. Each has the fault that its name says.
foreach(fault no_memory crashes cannot_build crashes_in_build no_platform no_device)
  add_library(fake_${fault} MODULE fake_driver.c)
  target_compile_definitions(fake_${fault} PRIVATE FAULT="${fault}")
  target_link_libraries(fake_${fault} PRIVATE opencl_headers)
  set_target_properties(fake_${fault} PROPERTIES
    PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  list(APPEND fake_drivers fake_${fault})
endforeach()

add_executable(test_doctor doctor_test.cpp)
target_link_libraries(test_doctor PRIVATE test_support)
add_dependencies(test_doctor ${fake_drivers})
add_test(NAME doctor COMMAND test_doctor)
set_tests_properties(doctor PROPERTIES TIMEOUT 2400)
