# The viewer's tests use it too.
add_library(kernlight_test_run STATIC run.cpp)
target_link_libraries(kernlight_test_run PUBLIC kernlight_test_support PRIVATE kernlight_support)

if(KERNLIGHT_QT)
    kernlight_add_test(examples ON_EACH_BACKEND WINDOW
        SOURCES console_test.cpp window_test.cpp LIBRARIES kernlight_test_run Qt6::Gui)
    target_compile_definitions(test_examples PRIVATE KERNLIGHT_QT)
else()
    kernlight_add_test(examples ON_EACH_BACKEND SOURCES console_test.cpp LIBRARIES kernlight_test_run)
endif()
add_dependencies(test_examples kernlight_examples)
