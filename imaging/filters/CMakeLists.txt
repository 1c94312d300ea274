kernlight_add_operations(filters SOURCES filter.cpp filters.cpp linear.cpp rank.cpp
    KERNELS linear.knl pointwise.knl rank.knl)
# Apart, so that a test can compile these kernels with no GPU.
kernlight_add_operations(tuned_filters SOURCES tuned.cpp KERNELS linear.cu rank.cu volume.cu)
