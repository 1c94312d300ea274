# Hosts in C and Pascal. These are all the tests of a 32-bit build.
if(KERNLIGHT_32)
    include(KernlightTests)
    include(${PROJECT_SOURCE_DIR}/examples/pascal/FreePascal.cmake)
    # The worker is then where an installation has it.
    foreach(folder bin lib)
        file(CREATE_LINK ${KERNLIGHT_64_BIT_BUILD}/${folder} ${PROJECT_BINARY_DIR}/${folder} SYMBOLIC)
    endforeach()
elseif(NOT KERNLIGHT_OPENCL)
    kernlight_add_skip(recovery "it needs the OpenCL backend")
    return()
endif()

math(EXPR bits "8 * ${CMAKE_SIZEOF_VOID_P}")
set(kernels ${CMAKE_CURRENT_SOURCE_DIR}/../faults.knl)

add_executable(recovery_c recovery.c)
set_target_properties(recovery_c PROPERTIES OUTPUT_NAME kernlight-recovery-c C_STANDARD 99)
target_link_libraries(recovery_c PRIVATE kernlight_c)
add_dependencies(recovery_c kernlight_backends)
kernlight_add_run(recovery.c EXPECT "^Passed, with ${bits} bits" COMMAND $<TARGET_FILE:recovery_c> ${kernels})

add_executable(commands_c ../../hosts/commands.c)
set_target_properties(commands_c PROPERTIES OUTPUT_NAME kernlight-commands-c C_STANDARD 99)
target_link_libraries(commands_c PRIVATE kernlight_c)
add_dependencies(commands_c kernlight_backends)
kernlight_add_run(commands.c EXPECT "^Passed, with ${bits} bits"
    COMMAND $<TARGET_FILE:commands_c> ${CMAKE_CURRENT_BINARY_DIR} $<IF:$<BOOL:${KERNLIGHT_FILES}>,has-files,no-files>)

add_executable(camera_abi camera_abi.c)
set_target_properties(camera_abi PROPERTIES OUTPUT_NAME kernlight-camera-abi C_STANDARD 99)
target_link_libraries(camera_abi PRIVATE kernlight)
add_dependencies(camera_abi kernlight_backends kernlight_cameras)
kernlight_add_run(camera_abi.c EXPECT "^Passed, with ${bits} bits" COMMAND $<TARGET_FILE:camera_abi>)

if(KERNLIGHT_32 AND MINGW AND CMAKE_HOST_UNIX)
    add_test(NAME dlls COMMAND ${PROJECT_SOURCE_DIR}/tests/sdk/check_dlls ${CMAKE_OBJDUMP} $<TARGET_FILE:kernlight>
        $<TARGET_FILE:kernlight_imaging> $<TARGET_FILE:kernlight_c> $<TARGET_FILE:kernlight_backend_isolated>)
endif()

if(KERNLIGHT_NO_PASCAL)
    kernlight_add_skip(recovery.pascal ${KERNLIGHT_NO_PASCAL})
    return()
endif()
set(programs ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
kernlight_add_pascal(recovery_pascal kernlight-recovery-pascal recovery.dpr)
kernlight_add_run(recovery.pascal EXPECT "^Passed, with ${bits} bits"
    COMMAND ${programs}/kernlight-recovery-pascal${CMAKE_EXECUTABLE_SUFFIX} ${kernels} $<TARGET_FILE_DIR:kernlight>)

if(KERNLIGHT_32)
    # The units' own tests, which cover every interface and the flat API.
    kernlight_add_pascal(pascal_units kernlight-pascal-units ../../hosts/pascal/units.dpr)
    configure_file(../../hosts/kernels/units.knl units.knl COPYONLY)
    kernlight_add_run(pascal_units EXPECT "^Passed"
        COMMAND ${programs}/kernlight-pascal-units.exe ${CMAKE_CURRENT_BINARY_DIR} $<TARGET_FILE_DIR:kernlight>
                $<IF:$<BOOL:${KERNLIGHT_FILES}>,has-files,no-files>)
endif()
