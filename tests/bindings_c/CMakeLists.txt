kernlight_add_test(c_api ON_EACH_BACKEND
    SOURCES arrays.cpp c89.c calls.cpp cameras.cpp commands.cpp constants.cpp errors.cpp gl.cpp handles.cpp
        images.cpp oxy_deoxy.cpp queues.cpp recorders.cpp
    LIBRARIES kernlight_c kernlight_headless_gl)
kernlight_embed(test_c_api kernels.knl)
set_source_files_properties(c89.c PROPERTIES COMPILE_OPTIONS "$<$<NOT:$<C_COMPILER_ID:MSVC>>:-std=c89;-pedantic-errors>")

# The random test calls whatever the header declares.
file(READ ${PROJECT_SOURCE_DIR}/bindings_c/include/kernlight/kernlight_c.h header)
string(REGEX MATCHALL "KNL_CALL knl_[a-z0-9_]+\\([^)]*\\)" functions "${header}")
list(TRANSFORM functions REPLACE "[\n ]+" " ")
list(TRANSFORM functions REPLACE "KNL_CALL ([a-z0-9_]+)\\((.*)\\)" "FUNCTION(\\1, \"\\2\")\n")
string(JOIN "" functions ${functions})
file(CONFIGURE OUTPUT functions.inc CONTENT "${functions}")

# Its judges are the sanitizers, which MinGW lacks.
if(NOT MINGW)
    kernlight_add_test(c_random ON_EACH_BACKEND SOURCES random_arguments.cpp random_calls.cpp LIBRARIES kernlight_c)
    target_include_directories(test_c_random PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
    kernlight_embed(test_c_random kernels.knl)
endif()

if(KERNLIGHT_FILES)
    kernlight_add_python_test(c_files)
endif()
