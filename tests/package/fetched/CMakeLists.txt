# A user's project that builds Kernlight as a part of itself.
cmake_minimum_required(VERSION 3.22)
project(Fetched CXX)

include(FetchContent)
FetchContent_Declare(Kernlight GIT_REPOSITORY ${REPOSITORY} GIT_TAG ${COMMIT})
FetchContent_MakeAvailable(Kernlight)

add_executable(host_cpp ../host.cpp)
target_link_libraries(host_cpp Kernlight::imaging)
