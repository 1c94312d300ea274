kernlight_add_test(image_files
    SOURCES files_test.cpp npy_test.cpp pictures_test.cpp public_data_test.cpp tiff_test.cpp
    LIBRARIES kernlight_image_files kernlight_support Qt6::Gui)
