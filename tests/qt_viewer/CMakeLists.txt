find_package(Qt6 6.2 REQUIRED COMPONENTS Test)
kernlight_add_test(qt_viewer ON_EACH_BACKEND WINDOW
    SOURCES application.cpp image_view_test.cpp levels_test.cpp viewer_test.cpp
    LIBRARIES kernlight_qt kernlight_image_files kernlight_test_run Qt6::Test)
add_dependencies(test_qt_viewer kernlight_viewer)
