# The programs kernlight-example-c-NAME: C89 but for vtables, and not linked to Kernlight.
set(CMAKE_C_STANDARD 90)
set(CMAKE_C_EXTENSIONS OFF)
add_custom_target(kernlight_c_examples)

add_library(example_c_load STATIC load.c)
target_include_directories(example_c_load PUBLIC ${PROJECT_SOURCE_DIR}/bindings_c/include)
target_link_libraries(example_c_load PUBLIC ${CMAKE_DL_LIBS} $<$<PLATFORM_ID:Linux>:m>)

foreach(name copy_texture device_info oxy_deoxy vtables)
    set(target example_c_${name})
    add_executable(${target} ${name}.c)
    target_link_libraries(${target} PRIVATE example_c_load)
    set_target_properties(${target} PROPERTIES
        OUTPUT_NAME kernlight-example-c-${name} BUILD_RPATH ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
    # As for the C++ examples that load the library.
    target_link_options(${target} PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--disable-new-dtags>)
    add_dependencies(${target} kernlight_c kernlight_backends)
    add_dependencies(kernlight_c_examples ${target})
    install(TARGETS ${target} DESTINATION bin COMPONENT checks EXCLUDE_FROM_ALL)
endforeach()

set_target_properties(example_c_vtables PROPERTIES C_STANDARD 99)
target_link_libraries(example_c_vtables PRIVATE Kernlight::headers)

target_sources(example_c_copy_texture PRIVATE bitmap.c gl_context.c)
if(WIN32)
    target_link_libraries(example_c_copy_texture PRIVATE opengl32)
else()
    find_package(OpenGL REQUIRED COMPONENTS OpenGL GLX)
    target_link_libraries(example_c_copy_texture PRIVATE OpenGL::OpenGL OpenGL::GLX X11)
endif()
