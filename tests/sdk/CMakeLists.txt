add_library(kernlight_test_installation STATIC installation.cpp)
target_link_libraries(kernlight_test_installation PUBLIC kernlight_test_support PRIVATE kernlight_support)

kernlight_add_test(loader SOURCES layout.cpp plug_ins.cpp selectors.cpp LIBRARIES kernlight_test_installation)
target_compile_definitions(test_loader PRIVATE KERNLIGHT_VERSION="${PROJECT_VERSION}")
if(NOT KERNLIGHT_OPENCL)
    kernlight_add_skip(missing_driver "it needs the OpenCL backend")
elseif(NOT WIN32)
    # Windows lists OpenCL drivers in the registry, so no variable hides them.
    kernlight_add_test(missing_driver SOURCES missing_driver.cpp)
    target_include_directories(test_missing_driver PRIVATE ${PROJECT_SOURCE_DIR}/workflow/include)
    target_compile_definitions(test_missing_driver PRIVATE CUDA_BACKEND_BUILT=$<TARGET_EXISTS:kernlight_backend_cuda>)
endif()

add_library(kernlight_test_cxx17 STATIC cxx17_host.cpp)
set_target_properties(kernlight_test_cxx17 PROPERTIES CXX_STANDARD 17)
target_link_libraries(kernlight_test_cxx17 PRIVATE kernlight_headers)
kernlight_embed(kernlight_test_cxx17 ../conformance/kernels/basics.knl)
kernlight_add_test(host ON_EACH_BACKEND SOURCES host.cpp LIBRARIES kernlight_test_cxx17 kernlight_test_installation)

# add_fixture(NAME SOURCE ENTRY DEFINITION...): a would-be plug-in, in a folder that no runtime searches.
function(add_fixture name source entry)
    set(target fixture_${name})
    set(folder lib/kernlight-fixtures)
    add_library(${target} SHARED fixtures/${source})
    target_compile_definitions(${target} PRIVATE ENTRY=${entry} ${ARGN})
    target_link_libraries(${target} PRIVATE kernlight_support)
    kernlight_export(${target} ${entry})
    set_target_properties(${target} PROPERTIES
        PREFIX "" OUTPUT_NAME kernlight_backend_${name} BUILD_WITH_INSTALL_RPATH ON
        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${folder} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${folder})
    install(TARGETS ${target} DESTINATION ${folder} COMPONENT checks EXCLUDE_FROM_ALL)
    add_dependencies(kernlight_test_installation ${target})
endfunction()

add_fixture(alpha fake_backend.cpp kernlight_backend_v1 FAKE_NAME="alpha" FAKE_KINDS=cpu,discrete_gpu,discrete_gpu)
add_fixture(beta fake_backend.cpp kernlight_backend_v1 FAKE_NAME="beta" FAKE_KINDS=cpu,integrated_gpu)
add_fixture(cuda fake_backend.cpp kernlight_backend_v1 FAKE_NAME="cuda" FAKE_KINDS=integrated_gpu)
add_fixture(needy fake_backend.cpp kernlight_backend_v1 FAKE_NAME="needy" FAKE_KINDS=cpu NEEDY)
add_fixture(failing failing_entry.cpp kernlight_backend_v1)
add_fixture(newer failing_entry.cpp kernlight_backend_v2)
add_fixture(foreign failing_entry.cpp some_other_plug_in)
add_fixture(needed failing_entry.cpp needed_function)
target_link_libraries(fixture_needy PRIVATE fixture_needed)

if(WIN32 AND NOT KERNLIGHT_32)
    add_library(fixture_software_gl MODULE fixtures/software_gl.cpp)
    kernlight_export(fixture_software_gl wglGetCurrentContext wglGetProcAddress glGetString)
    set_target_properties(fixture_software_gl PROPERTIES
        OUTPUT_NAME opengl32sw LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/kernlight-fixtures)
    add_executable(test_windows_gl windows_gl.cpp)
    target_link_libraries(test_windows_gl PRIVATE kernlight_kit)
    kernlight_add_run(windows_gl EXPECT "^passed"
        COMMAND $<TARGET_FILE:test_windows_gl> $<TARGET_FILE:fixture_software_gl>)
endif()

if(MINGW AND CMAKE_HOST_UNIX)
    set(check ${CMAKE_CURRENT_SOURCE_DIR}/check_dlls ${CMAKE_OBJDUMP})
    foreach(target kernlight kernlight_imaging kernlight_c kernlight_backend_cuda kernlight_backend_opencl
            kernlight_backend_isolated kernlight_c_forwarder kernlight_files_module
            kernlight_camera_simulated kernlight_camera_replay kernlight_camera_folder)
        if(TARGET ${target})
            add_test(NAME dll.${target} COMMAND ${check} $<TARGET_FILE:${target}>)
        endif()
    endforeach()
    add_test(NAME dll.a_stray_import_is_noticed COMMAND ${check} $<TARGET_FILE:fixture_needy>)
    add_test(NAME dll.a_stray_export_is_noticed COMMAND ${check} $<TARGET_FILE:fixture_foreign>)
    set_tests_properties(dll.a_stray_import_is_noticed PROPERTIES PASS_REGULAR_EXPRESSION "_needed.dll\nFAILED")
    set_tests_properties(dll.a_stray_export_is_noticed PROPERTIES PASS_REGULAR_EXPRESSION "_plug_in\nFAILED")
endif()

add_subdirectory(foreign_host)
