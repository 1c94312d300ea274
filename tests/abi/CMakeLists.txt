# These are about the headers and the libraries that are shipped, so one kind of build is enough.
if(KERNLIGHT_SANITIZE)
    return()
endif()
kernlight_add_run(abi EXPECT "^[0-9]+ passed"
    COMMAND env CXX=${CMAKE_CXX_COMPILER} KERNLIGHT_PREFIX=${PROJECT_BINARY_DIR}
            ${KERNLIGHT_PYTHON} -B -m pytest -q -rs --noconftest -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR})
