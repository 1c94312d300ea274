kernlight_add_test(cli ON_EACH_BACKEND
    SOURCES command_test.cpp invocation_test.cpp
    LIBRARIES kernlight_invocation kernlight_support Qt6::Core)
add_dependencies(test_cli kernlight_cli)
