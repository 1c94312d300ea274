# A library of its own, so that a host that only records needs no image library.
add_library(kernlight_recording STATIC frame_ring.cpp npy_header.cpp periodic_flush.cpp recorder.cpp
    recording_files.cpp recording_place.cpp stack_layout.cpp tiff_directory.cpp)
if(WIN32)
    target_sources(kernlight_recording PRIVATE ../io/system_files_windows.cpp)
else()
    target_sources(kernlight_recording PRIVATE ../io/system_files_posix.cpp)
endif()
target_include_directories(kernlight_recording PRIVATE ..)
kernlight_publish(kernlight_recording recording)
target_compile_features(kernlight_recording INTERFACE cxx_std_20)
target_link_libraries(kernlight_recording PUBLIC kernlight_headers PRIVATE kernlight_support)
