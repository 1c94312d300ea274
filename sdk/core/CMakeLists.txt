add_library(kernlight SHARED absent_backend.cpp plug_in_files.cpp plug_ins.cpp runtime.cpp selector.cpp
    camera_features.cpp camera_plug_ins.cpp camera_ring.cpp open_camera.cpp pixel_formats.cpp)
kernlight_publish(kernlight core)
target_compile_definitions(kernlight PRIVATE KERNLIGHT_VERSION="${PROJECT_VERSION}")
target_link_libraries(kernlight PUBLIC kernlight_headers PRIVATE kernlight_support)
kernlight_export(kernlight kernlight_get_runtime)
