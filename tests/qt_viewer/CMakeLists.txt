find_package(Qt6 6.2 REQUIRED COMPONENTS Test)
# Gives a test program its QApplication.
add_library(kernlight_test_qt OBJECT application.cpp)
target_link_libraries(kernlight_test_qt PUBLIC kernlight_qt kernlight_test_run Qt6::Test)

kernlight_add_test(qt_viewer ON_EACH_BACKEND WINDOW
    SOURCES batch_test.cpp camera_test.cpp chain_test.cpp driver.cpp editor_test.cpp inputs_test.cpp measuring_test.cpp
        objects_test.cpp saving_test.cpp time_test.cpp viewer_test.cpp work_test.cpp
    LIBRARIES kernlight_test_qt kernlight_viewer_app
    WITHOUT_DOUBLES objects_are_measured* a_screenshot_has* the_simulated_camera*)
kernlight_embed(test_qt_viewer stored/version_1.kernlight)
add_dependencies(test_qt_viewer kernlight_cli kernlight_viewer)

# Each folder here has a test program of its own.
file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
