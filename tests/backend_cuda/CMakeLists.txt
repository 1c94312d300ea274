if(NOT TARGET kernlight_cuda_compiler)
    add_test(NAME nvrtc COMMAND sh -c "echo 'SKIPPED: the CUDA backend was left out'; exit 77")
    set_tests_properties(nvrtc PROPERTIES SKIP_RETURN_CODE 77)
    return()
endif()

kernlight_add_test(nvrtc SOURCES shipped_kernels.cpp LIBRARIES kernlight_cuda_compiler)
target_compile_definitions(test_nvrtc PRIVATE KERNLIGHT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
