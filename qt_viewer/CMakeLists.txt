add_library(kernlight_qt SHARED
    widgets/image_view.cpp widgets/levels.cpp widgets/picture_painter.cpp widgets/slice_texture.cpp)
add_library(Kernlight::qt ALIAS kernlight_qt)
set_target_properties(kernlight_qt PROPERTIES SOVERSION ${PROJECT_VERSION_MAJOR})
qt_wrap_cpp(moc_sources include/kernlight/qt/image_view.hpp)
target_sources(kernlight_qt PRIVATE ${moc_sources})
target_include_directories(kernlight_qt PUBLIC include)
target_link_libraries(kernlight_qt PUBLIC kernlight Qt6::OpenGLWidgets)
kernlight_embed(kernlight_qt widgets/kernels/pick_samples.knl widgets/kernels/to_float.knl
    widgets/shaders/picture.frag widgets/shaders/picture.vert)
install(TARGETS kernlight_qt)
install(DIRECTORY include/ DESTINATION include)

find_package(CLI11 2.1 REQUIRED)
add_executable(kernlight_viewer app/main.cpp app/main_window.cpp app/options.cpp app/source.cpp)
set_target_properties(kernlight_viewer PROPERTIES OUTPUT_NAME kernlight-viewer)
target_link_libraries(kernlight_viewer
    PRIVATE kernlight_qt kernlight_image_files kernlight_invocation CLI11::CLI11)
kernlight_embed(kernlight_viewer app/kernels/simulated_camera.knl)
add_dependencies(kernlight_viewer kernlight_backends)
install(TARGETS kernlight_viewer)
