add_library(kernlight_test_installation STATIC installation.cpp)
target_link_libraries(kernlight_test_installation PUBLIC kernlight_test_support PRIVATE kernlight_support)

kernlight_add_test(loader SOURCES layout.cpp plug_ins.cpp selectors.cpp LIBRARIES kernlight_test_installation)
target_compile_definitions(test_loader PRIVATE KERNLIGHT_VERSION="${PROJECT_VERSION}")
kernlight_add_test(missing_driver SOURCES missing_driver.cpp)
target_compile_definitions(test_missing_driver PRIVATE CUDA_BACKEND_BUILT=$<TARGET_EXISTS:kernlight_backend_cuda>)

add_library(kernlight_test_cxx17 STATIC cxx17_host.cpp)
set_target_properties(kernlight_test_cxx17 PROPERTIES CXX_STANDARD 17)
target_link_libraries(kernlight_test_cxx17 PRIVATE kernlight_headers)
kernlight_embed(kernlight_test_cxx17 ../conformance/kernels/basics.knl)
kernlight_add_test(host ON_EACH_BACKEND SOURCES host.cpp LIBRARIES kernlight_test_cxx17 kernlight_test_installation)

# add_fixture(NAME SOURCE DEFINITION...): a would-be plug-in, in a folder that no runtime searches.
function(add_fixture name source)
    set(target fixture_${name})
    add_library(${target} SHARED fixtures/${source})
    target_compile_definitions(${target} PRIVATE ${ARGN})
    target_link_libraries(${target} PRIVATE kernlight_support)
    set_target_properties(${target} PROPERTIES
        PREFIX "" OUTPUT_NAME kernlight_backend_${name} BUILD_WITH_INSTALL_RPATH ON
        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/kernlight-fixtures)
    install(TARGETS ${target} DESTINATION lib/kernlight-fixtures COMPONENT checks EXCLUDE_FROM_ALL)
    add_dependencies(test_loader ${target})
endfunction()

add_fixture(alpha fake_backend.cpp FAKE_NAME="alpha" FAKE_KINDS=cpu,discrete_gpu,discrete_gpu)
add_fixture(beta fake_backend.cpp FAKE_NAME="beta" FAKE_KINDS=cpu,integrated_gpu)
add_fixture(cuda fake_backend.cpp FAKE_NAME="cuda" FAKE_KINDS=integrated_gpu)
add_fixture(needy fake_backend.cpp FAKE_NAME="needy" FAKE_KINDS=cpu)
add_fixture(failing failing_entry.cpp ENTRY=kernlight_backend_v1)
add_fixture(newer failing_entry.cpp ENTRY=kernlight_backend_v2)
add_fixture(foreign failing_entry.cpp ENTRY=some_other_plug_in)
add_fixture(needed failing_entry.cpp ENTRY=needed_function)
target_link_libraries(fixture_needy PRIVATE fixture_needed)
target_link_options(fixture_needy PRIVATE LINKER:--no-as-needed)
