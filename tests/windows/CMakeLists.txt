# It drives the zip for Windows under Wine. .ci/systems windows runs it, and ctest does not.
add_executable(test_windows commands_test.cpp window_test.cpp)
target_link_libraries(test_windows PRIVATE test_support)
