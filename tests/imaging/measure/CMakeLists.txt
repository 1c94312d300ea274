kernlight_add_python_test(measure WITHOUT_DOUBLES
    "squares_no_float or shapes_match or flat_regions or large_offset and float32 or infinity_reaches or series_so_far and mean and uint8")

if(TARGET kernlight_cuda_compiler AND NOT KERNLIGHT_SANITIZE)
    kernlight_add_test(tuned_measure SOURCES slow_doubles_test.cpp tuned_test.cpp
        LIBRARIES kernlight_cuda_compiler kernlight_imaging_kernels)
endif()
