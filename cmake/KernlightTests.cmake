# How tests are declared. In a cross build they run under Wine.

# kernlight_add_run(NAME EXPECT PATTERN [WINDOW] COMMAND PROGRAM ARGUMENT...): a test that passes if the program
# succeeds and a line of its output matches the extended regular expression. Exit status 77 is a skip.
# PROGRAM is a path, and a Windows program in a cross build. WINDOW gives it a virtual X server.
function(kernlight_add_run name)
    cmake_parse_arguments(PARSE_ARGV 1 RUN "WINDOW" "EXPECT" "COMMAND")
    set(launcher ${CMAKE_CROSSCOMPILING_EMULATOR})
    if(RUN_WINDOW AND NOT WIN32)
        # A server that resets when its last client leaves would turn the next one away meanwhile.
        set(launcher xvfb-run -a -s "-screen 0 1920x1200x24 -noreset")
    endif()
    if(CMAKE_HOST_UNIX)
        list(PREPEND launcher ${PROJECT_SOURCE_DIR}/tests/support/expect "${RUN_EXPECT}")
    endif()
    add_test(NAME ${name} COMMAND ${launcher} ${RUN_COMMAND})

    set(environment
        KERNLIGHT_TEST_DATA=${KERNLIGHT_TEST_DATA}
        KERNLIGHT_HIDE_CAMERAS=aravis
        KERNLIGHT_CACHE_DIR=${KERNLIGHT_TEST_CACHE}
        LSAN_OPTIONS=suppressions=${PROJECT_SOURCE_DIR}/tests/support/leaks.supp
        TSAN_OPTIONS=suppressions=${PROJECT_SOURCE_DIR}/tests/support/races.supp)
    # GCC 12's leak checker can crash on the thread-local storage of a library that was loaded at run time.
    # PoCL's LLVM gives the thread that starts it a signal stack, which ASan would free as its own.
    set(sanitizer intercept_tls_get_addr=0:use_sigaltstack=0)
    if(RUN_WINDOW)
        # GLX unloads Mesa before leaks are counted, so no suppression can name Mesa's. The EGL tests count ours.
        string(APPEND sanitizer :detect_leaks=0)
    endif()
    list(APPEND environment ASAN_OPTIONS=${sanitizer})
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 900 ENVIRONMENT "${environment}")
    if(name MATCHES "^(c_random|nvrtc|operation_rules|precision|qt_viewer)")
        # The longest start first, or a first run would end with one core at work.
        set_tests_properties(${name} PROPERTIES COST 1000)
    endif()
    if(CMAKE_CROSSCOMPILING_EMULATOR)
        set_tests_properties(${name} PROPERTIES RESOURCE_LOCK wine)
    endif()
endfunction()

# kernlight_add_test(NAME [ON_EACH_BACKEND] [WINDOW] SOURCES FILE... [LIBRARIES TARGET...] [WITHOUT_DOUBLES CASE...])
# builds the Boost.Test program kernlight-test-NAME, as the target test_NAME, and installs it with the
# component `checks`. ON_EACH_BACKEND runs it once for each backend. The cases after WITHOUT_DOUBLES, of any suite, run once more on
# OpenCL with doubles hidden.
function(kernlight_add_test name)
    cmake_parse_arguments(TEST "ON_EACH_BACKEND;WINDOW" "" "SOURCES;LIBRARIES;WITHOUT_DOUBLES" ${ARGN})
    set(target test_${name})
    add_executable(${target} ${TEST_SOURCES})
    set_target_properties(${target} PROPERTIES OUTPUT_NAME kernlight-test-${name})
    target_link_libraries(${target} PRIVATE kernlight_test_support ${TEST_LIBRARIES})
    add_dependencies(${target} kernlight_backends)
    install(TARGETS ${target} DESTINATION bin COMPONENT checks EXCLUDE_FROM_ALL)

    set(run EXPECT "^Test module .* has passed" COMMAND $<TARGET_FILE:${target}> --report_level=short --color_output=no)
    if(TEST_WINDOW)
        list(PREPEND run WINDOW)
    endif()
    if(TEST_ON_EACH_BACKEND)
        set_property(GLOBAL APPEND_STRING PROPERTY KERNLIGHT_DEVICE_TESTS "${name}\n")
        kernlight_add_run(${name}.cuda ${run} -- --device=cuda)
        kernlight_add_run(${name}.opencl ${run} -- --device=opencl)
    else()
        kernlight_add_run(${name} ${run})
    endif()
    if(TEST_WITHOUT_DOUBLES)
        list(JOIN TEST_WITHOUT_DOUBLES "," cases)
        kernlight_add_run(${name}.without_doubles ${run} --run_test=*/${cases} -- --device=opencl)
        set_property(TEST ${name}.without_doubles APPEND PROPERTY ENVIRONMENT KERNLIGHT_HIDE_DOUBLES=1)
    endif()
endfunction()

# kernlight_add_skip(NAME REASON): stands for tests that cannot be built here, and says why.
function(kernlight_add_skip name reason)
    add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} -E echo "SKIPPED: ${reason}")
    set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION SKIPPED)
endfunction()

# kernlight_add_python_test(NAME [WINDOW] [WITHOUT_DOUBLES WORDS]): kernlight-test-NAME runs this folder's test_*.py, once for
# each backend. The tests that WORDS choose, as for pytest's -k, run once more on OpenCL with doubles hidden.
function(kernlight_add_python_test name)
    cmake_parse_arguments(PARSE_ARGV 1 TEST "WINDOW" "WITHOUT_DOUBLES" "")
    if(WIN32 OR KERNLIGHT_SANITIZE MATCHES thread)
        return()
    endif()
    file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR}/tests ${CMAKE_CURRENT_SOURCE_DIR})
    set(program ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/kernlight-test-${name})
    configure_file(${PROJECT_SOURCE_DIR}/tests/support/python/launcher ${program} @ONLY)
    install(PROGRAMS ${program} DESTINATION bin COMPONENT checks EXCLUDE_FROM_ALL)
    set_property(GLOBAL APPEND_STRING PROPERTY KERNLIGHT_DEVICE_TESTS "${name}\n")
    set(environment PYTHON=${KERNLIGHT_PYTHON})
    if(KERNLIGHT_SANITIZE MATCHES address)
        # ASan must load first, and find C++'s throw when it does. Python keeps its own memory to the end.
        execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=libasan.so
            OUTPUT_VARIABLE asan OUTPUT_STRIP_TRAILING_WHITESPACE)
        list(APPEND environment LD_PRELOAD=${asan}:libstdc++.so.6 ASAN_OPTIONS=detect_leaks=0:use_sigaltstack=0)
    endif()
    set(window "")
    if(TEST_WINDOW)
        set(window WINDOW)
    endif()
    foreach(backend cuda opencl)
        kernlight_add_run(${name}.${backend} EXPECT "^[0-9]+ passed" ${window}
            COMMAND env ${environment} ${program} -- --device=${backend})
    endforeach()
    if(TEST_WITHOUT_DOUBLES)
        kernlight_add_run(${name}.without_doubles EXPECT "^[0-9]+ passed"
            COMMAND env ${environment} KERNLIGHT_HIDE_DOUBLES=1 ${program} -k "${TEST_WITHOUT_DOUBLES}" -- --device=opencl)
    endif()
endfunction()
