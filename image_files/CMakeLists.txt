find_package(TIFF 4.5 REQUIRED)

add_library(kernlight_image_files STATIC
    csv.cpp file_types.cpp image_files.cpp npy.cpp npy_header.cpp pictures.cpp samples.cpp
    tiff_page.cpp tiff_read.cpp tiff_stream.cpp tiff_write.cpp)
target_include_directories(kernlight_image_files PUBLIC include)
target_link_libraries(kernlight_image_files PUBLIC kernlight_headers PRIVATE kernlight_support Qt6::Gui TIFF::TIFF)
