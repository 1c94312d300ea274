add_subdirectory(hosts)

if(NOT WIN32)
    kernlight_add_test(isolation ON_EACH_BACKEND SOURCES rig.cpp contents.cpp faults.cpp
        LIBRARIES kernlight_imaging kernlight_recording kernlight_headless_gl)
    kernlight_embed(test_isolation faults.knl partial_stores.knl)
    add_subdirectory(peers)
endif()

# add_isolated_runs(NAME OPTION...): another test program, through a worker.
function(add_isolated_runs name)
    foreach(backend cuda opencl)
        set(test ${name}.isolated.${backend})
        kernlight_add_run(${test} EXPECT "^Test module .* has passed"
            COMMAND $<TARGET_FILE:test_${name}> --report_level=short --color_output=no ${ARGN} -- --device=${backend})
        set_property(TEST ${test} APPEND PROPERTY ENVIRONMENT KERNLIGHT_ISOLATED=1)
    endforeach()
endfunction()

add_isolated_runs(conformance)
if(NOT WIN32 AND TARGET kernlight_cuda_compiler)
    # The host cannot have another process's CUDA context.
    add_isolated_runs(native --run_test=!vendor_interface)
endif()
