# With KERNLIGHT_UNITY, the sources that these targets have in one folder compile as one file, in about a third of the
# time. A target can join the list if no two of those sources give the same name to private things.
foreach(target
        kernlight kernlight_support kernlight_kit kernlight_backend_cuda kernlight_cuda_source kernlight_backend_opencl
        kernlight_ipc kernlight_view kernlight_view_helper kernlight_backend_isolated kernlight_worker test_isolation
        kernlight_imaging kernlight_imaging_chain kernlight_imaging_operations
        kernlight_c test_c_api kernlight_arguments kernlight_run kernlight_stacks kernlight_stream
        kernlight_recording kernlight_files kernlight_cli kernlight_qt kernlight_viewer_app kernlight_benchmark
        test_chain test_parsers kernlight_parser_checks test_c_random test_tuned_measure
        foreign_host test_loader test_conformance test_native test_nvrtc test_examples test_files test_camera_sources test_qt_viewer
        test_agreement test_widgets test_panels test_cli test_load kernlight_workflow test_workflow kernlight_benchmark_viewer)
    if(NOT TARGET ${target})
        continue()
    endif()
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
    # GCC gives these for code that is right in a file of its own.
    target_compile_options(${target} PRIVATE "$<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-shadow;-Wno-subobject-linkage>")

    get_target_property(sources ${target} SOURCES)
    get_target_property(base ${target} SOURCE_DIR)
    list(FILTER sources INCLUDE REGEX "\\.cpp$")
    foreach(source IN LISTS sources)
        cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${base})
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(GET folder FILENAME group)
        set_source_files_properties(${source} TARGET_DIRECTORY ${target} PROPERTIES UNITY_GROUP ${group})
    endforeach()
endforeach()
