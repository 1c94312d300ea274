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
target_sources(test_examples PRIVATE cufft_test.cpp)
target_link_libraries(test_examples PRIVATE kernlight_native_suite)
target_compile_definitions(test_examples PRIVATE KERNLIGHT_HAS_CUFFT=$<TARGET_EXISTS:example_cufft>)
add_dependencies(test_examples kernlight_examples)
