kernlight_add_python_test(filters)

if(TARGET kernlight_cuda_compiler AND NOT KERNLIGHT_SANITIZE)
    kernlight_add_test(tuned_filters SOURCES tuned_test.cpp LIBRARIES kernlight_cuda_compiler kernlight_imaging_kernels)
endif()
