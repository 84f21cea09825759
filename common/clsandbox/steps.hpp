#pragma once

// The header for a lesson's steps.cpp. docs/adding-a-lesson.md shows it in use.

#include <fmt/core.h>

#include "clsandbox/building_cases.hpp"
#include "clsandbox/course.hpp"
#include "clsandbox/host_task.hpp"
#include "clsandbox/life_cases.hpp"
