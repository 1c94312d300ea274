find_package(JPEG REQUIRED)
find_package(TIFF 4.5 REQUIRED)

add_library(kernlight_image_files STATIC
    array_source.cpp calibration.cpp csv.cpp failures.cpp file_types.cpp image_files.cpp imagej.cpp jpeg_read.cpp
    npy_file.cpp ome.cpp ome_xml.cpp picture_header.cpp picture_read.cpp picture_write.cpp samples.cpp series.cpp
    stack_reader.cpp stack_writer.cpp tiff_chain.cpp tiff_page.cpp tiff_pixels.cpp tiff_read.cpp tiff_stream.cpp
    tiff_write.cpp)
kernlight_publish(kernlight_image_files files)
target_compile_features(kernlight_image_files INTERFACE cxx_std_20)
target_link_libraries(kernlight_image_files
    PUBLIC kernlight_headers PRIVATE kernlight_recording kernlight_support JPEG::JPEG Qt6::Gui TIFF::TIFF)
