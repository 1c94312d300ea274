kernlight_add_test(panels ON_EACH_BACKEND WINDOW
    SOURCES histogram_test.cpp shapes_test.cpp volume_test.cpp
    LIBRARIES kernlight_test_qt)
kernlight_embed(test_panels ../../hosts/kernels/spin.knl)
