# Builds for 32-bit Windows on Debian or Ubuntu, with the package g++-mingw-w64-i686-posix.
set(CMAKE_SYSTEM_PROCESSOR i686)
set(CMAKE_CROSSCOMPILING_EMULATOR ${CMAKE_CURRENT_LIST_DIR}/../scripts/wine32 ${CMAKE_BINARY_DIR}/wine)
include(${CMAKE_CURRENT_LIST_DIR}/MinGW.cmake)
