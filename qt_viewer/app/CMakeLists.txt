find_package(CLI11 2.1 REQUIRED)

# All but main, so that the tests can use the window.
file(GLOB sources CONFIGURE_DEPENDS camera/*.cpp chain/*.cpp editor/*.cpp engine/*.cpp window/*.cpp)
add_library(kernlight_viewer_app STATIC options.cpp ${sources})
target_include_directories(kernlight_viewer_app PUBLIC . ..)
target_link_libraries(kernlight_viewer_app
    PUBLIC kernlight_qt kernlight_files kernlight_workflow PRIVATE kernlight_support CLI11::CLI11)
kernlight_embed(kernlight_viewer_app kernels/new_colour_kernel.knl kernels/new_kernel.knl)

# Help finds the manual in a build tree where it lies in an installed one.
add_custom_target(kernlight_manual
    COMMAND ${CMAKE_COMMAND} -E copy_directory ${PROJECT_SOURCE_DIR}/docs ${PROJECT_BINARY_DIR}/share/doc/kernlight/docs)

add_executable(kernlight_viewer main.cpp)
set_target_properties(kernlight_viewer PROPERTIES OUTPUT_NAME kernlight-viewer)
target_link_libraries(kernlight_viewer PRIVATE kernlight_viewer_app kernlight_support Boost::headers)
add_dependencies(kernlight_viewer kernlight_backends kernlight_cameras kernlight_manual)
kernlight_program(kernlight_viewer WINDOW)
install(TARGETS kernlight_viewer)
