kernlight_add_operations(measure
    SOURCES counting.cpp histogram.cpp kernels.cpp label.cpp measure.cpp percentiles.cpp project.cpp
            regions.cpp statistics.cpp threshold.cpp
    KERNELS histogram.cu histogram.knl label.knl otsu.knl percentiles.knl project.cu project.knl
            regions.knl scan.knl statistics.cu statistics.knl threshold.knl)
