add_library(built_in_sheets STATIC
  numbers.cpp sheet.cpp lane_functions.cpp other_functions.cpp image_functions.cpp)
target_link_libraries(built_in_sheets PUBLIC internals)
# The edge values are combined in hot loops.
target_compile_options(built_in_sheets PRIVATE -O1)

# The simulator and a device's driver cannot share a process.
add_executable(compute_sheets compute_sheets.cpp)
target_link_libraries(compute_sheets PRIVATE built_in_sheets)

add_executable(test_simulator built_ins_test.cpp)
target_link_libraries(test_simulator PRIVATE test_support built_in_sheets)
add_dependencies(test_simulator compute_sheets clsandbox-probe)
add_test(NAME simulator COMMAND test_simulator)
set_tests_properties(simulator PROPERTIES TIMEOUT 2400)
