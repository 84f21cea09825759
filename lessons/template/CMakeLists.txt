cmake_minimum_required(VERSION 3.20)
project(my_lesson LANGUAGES CXX)

find_package(clsandbox REQUIRED)

add_executable(my_lesson main.cpp steps.cpp)
target_link_libraries(my_lesson PRIVATE clsandbox::clsandbox)
# The text and the kernels are read from this folder when the lesson runs.
target_compile_definitions(my_lesson PRIVATE LESSON_FOLDER="${PROJECT_SOURCE_DIR}")
