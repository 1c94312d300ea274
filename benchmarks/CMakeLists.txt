if(TARGET kernlight_cuda_headers)
    add_executable(kernlight_benchmark
        main.cpp benchmark.cpp driver.cpp native_kernel.cpp gl_screen.cpp interop_frame.cpp pointwise.cpp)
    set_target_properties(kernlight_benchmark PROPERTIES OUTPUT_NAME kernlight-benchmark)
    target_link_libraries(kernlight_benchmark
        PRIVATE kernlight kernlight_support kernlight_cuda_headers kernlight_headless_gl)
    kernlight_embed(kernlight_benchmark
        kernels/frame.cu kernels/frame.knl kernels/pointwise.knl kernels/screen.frag kernels/screen.vert)
    add_dependencies(kernlight_benchmark kernlight_backends)
    install(TARGETS kernlight_benchmark DESTINATION bin COMPONENT checks EXCLUDE_FROM_ALL)
endif()

# Tells gpu-check which test programs take a device, once all the tests are known.
function(kernlight_list_device_tests file)
    set(names)
    get_property(folders DIRECTORY ${PROJECT_SOURCE_DIR}/tests PROPERTY SUBDIRECTORIES)
    foreach(folder IN LISTS folders)
        get_property(tests DIRECTORY ${folder} PROPERTY TESTS)
        list(APPEND names ${tests})
    endforeach()
    list(FILTER names INCLUDE REGEX "\\.cuda$")
    list(TRANSFORM names REPLACE "\\.cuda$" "\n")
    file(WRITE ${file} ${names})
endfunction()
cmake_language(DEFER DIRECTORY ${PROJECT_SOURCE_DIR}
    CALL kernlight_list_device_tests ${PROJECT_BINARY_DIR}/device-tests.txt)

install(FILES ${PROJECT_BINARY_DIR}/device-tests.txt DESTINATION share/kernlight COMPONENT checks EXCLUDE_FROM_ALL)
install(PROGRAMS ${PROJECT_SOURCE_DIR}/scripts/gpu-check DESTINATION bin COMPONENT checks EXCLUDE_FROM_ALL)
