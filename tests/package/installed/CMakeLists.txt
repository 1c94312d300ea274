# A user's project, on an installed Kernlight.
cmake_minimum_required(VERSION 3.22)
project(Installed C CXX)

find_package(Kernlight 0.1 REQUIRED COMPONENTS c imaging files qt recording run stream view)

add_executable(host_c ../host.c)
target_link_libraries(host_c Kernlight::c)

add_executable(host_cpp ../host.cpp)
target_link_libraries(host_cpp Kernlight::imaging)

add_executable(host_qt ../host_qt.cpp)
target_link_libraries(host_qt Kernlight::files Kernlight::qt Kernlight::recording Kernlight::view)

add_executable(host_run ../host_run.cpp)
target_link_libraries(host_run Kernlight::run Kernlight::stream)
