find_package(CLI11 2.1 REQUIRED)
add_executable(kernlight_viewer main.cpp main_window.cpp options.cpp source.cpp)
set_target_properties(kernlight_viewer PROPERTIES OUTPUT_NAME kernlight-viewer)
target_link_libraries(kernlight_viewer
    PRIVATE kernlight_qt kernlight_image_files kernlight_invocation CLI11::CLI11)
kernlight_embed(kernlight_viewer kernels/simulated_camera.knl)
add_dependencies(kernlight_viewer kernlight_backends)
install(TARGETS kernlight_viewer)
