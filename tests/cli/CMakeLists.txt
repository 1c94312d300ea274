kernlight_add_test(cli ON_EACH_BACKEND
    SOURCES command_test.cpp invocation_test.cpp native_test.cpp
    LIBRARIES kernlight_invocation kernlight_native_suite kernlight_support Qt6::Core)
kernlight_embed(test_cli kernels/native.cl kernels/native.cu ../native/kernels/scale.ptx)
add_dependencies(test_cli kernlight_cli)
kernlight_add_python_test(batch)
