add_executable(kernlight_benchmark_viewer camera.cpp live_view.cpp main.cpp rays.cpp stream.cpp window.cpp)
set_target_properties(kernlight_benchmark_viewer PROPERTIES OUTPUT_NAME kernlight-benchmark-viewer)
target_link_libraries(kernlight_benchmark_viewer PRIVATE Kernlight::qt Kernlight::run Kernlight::stream Kernlight::view
    kernlight_viewer_app)
add_dependencies(kernlight_benchmark_viewer kernlight_backends kernlight_view_helper)
install(TARGETS kernlight_benchmark_viewer DESTINATION bin COMPONENT checks EXCLUDE_FROM_ALL)
