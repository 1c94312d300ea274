# A project of its own, built against an installed Kernlight: see docs/writing-a-camera.md.
cmake_minimum_required(VERSION 3.22)
project(KernlightExampleCamera LANGUAGES CXX)

find_package(Kernlight REQUIRED COMPONENTS headers)
find_package(Threads REQUIRED)

add_library(kernlight_camera_acme MODULE camera.cpp)
set_target_properties(kernlight_camera_acme PROPERTIES PREFIX "" CXX_VISIBILITY_PRESET hidden)
# Link the vendor's library here too.
target_link_libraries(kernlight_camera_acme PRIVATE Kernlight::headers Threads::Threads)
if(WIN32)
    target_sources(kernlight_camera_acme PRIVATE exports.def)
endif()
