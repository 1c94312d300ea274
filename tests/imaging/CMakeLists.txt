kernlight_add_test(imaging ON_EACH_BACKEND
    SOURCES gaussian_test.cpp operations_test.cpp statistics_test.cpp
    LIBRARIES kernlight_imaging)
