kernlight_add_python_test(measure)

if(TARGET kernlight_cuda_compiler)
    kernlight_add_test(tuned_measure SOURCES tuned_test.cpp LIBRARIES kernlight_cuda_compiler kernlight_imaging_sources)
    set(sources histogram.cu project.cu statistics.cu)
    list(TRANSFORM sources PREPEND ${PROJECT_SOURCE_DIR}/imaging/measure/)
    kernlight_embed(test_tuned_measure ${sources})
endif()
