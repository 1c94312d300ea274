# Builds for 32-bit Linux on Debian or Ubuntu, with the packages g++-i686-linux-gnu and lib32stdc++6.
set(CMAKE_C_COMPILER i686-linux-gnu-gcc)
set(CMAKE_CXX_COMPILER i686-linux-gnu-g++)
include(${CMAKE_CURRENT_LIST_DIR}/PortableHeaders.cmake)
