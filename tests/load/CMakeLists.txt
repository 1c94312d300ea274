if(KERNLIGHT_SANITIZE OR NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
    kernlight_add_skip(load "it reads Linux's own figures of memory, which a sanitizer would distort")
    return()
endif()

kernlight_add_test(load ON_EACH_BACKEND SOURCES footprint.cpp load.cpp
    LIBRARIES kernlight_native_suite kernlight_stream kernlight_support)
kernlight_embed(test_load kernels/add.knl)
# It opens the C library at run time, and must not be linked to it.
target_include_directories(test_load PRIVATE ${PROJECT_SOURCE_DIR}/bindings_c/include)
add_dependencies(test_load kernlight_c)
if(TARGET kernlight_driver_calls)
    target_link_libraries(test_load PRIVATE kernlight_driver_calls)
    target_compile_definitions(test_load PRIVATE KERNLIGHT_HAS_CUDA)
endif()

kernlight_add_python_test(limits)
