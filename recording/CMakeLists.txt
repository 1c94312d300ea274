# Needs neither Qt nor libtiff. image_files shares its NPY header.
add_library(kernlight_recording STATIC frame_ring.cpp npy_header.cpp recorder.cpp recording_files.cpp)
target_include_directories(kernlight_recording PUBLIC include)
target_link_libraries(kernlight_recording PUBLIC kernlight_headers PRIVATE kernlight_support)
