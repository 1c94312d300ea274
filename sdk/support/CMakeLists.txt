# For whoever implements the interfaces: the core library, the backend kit and the built-in operations.
add_library(kernlight_support STATIC
    boundary.cpp crew.cpp deadline.cpp extents.cpp kernel_base.cpp library.cpp numbers.cpp parameters.cpp
    replace_file.cpp signature.cpp text.cpp)
if(WIN32)
    target_sources(kernlight_support PRIVATE library_windows.cpp)
else()
    target_sources(kernlight_support PRIVATE library_posix.cpp)
endif()
target_include_directories(kernlight_support PUBLIC include)
target_link_libraries(kernlight_support PUBLIC kernlight_headers Threads::Threads PRIVATE Boost::headers)
