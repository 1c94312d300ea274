# These need the checkout and the compilers, so they are not installed, and one kind of build is enough.
if(WIN32 OR CMAKE_CROSSCOMPILING OR KERNLIGHT_SANITIZE OR NOT KERNLIGHT_OPENCL)
    return()
endif()

kernlight_add_run(docs EXPECT "^[0-9]+ passed"
    COMMAND env KERNLIGHT_PREFIX=${PROJECT_BINARY_DIR} KERNLIGHT_DEVICE=opencl
            CC=${CMAKE_C_COMPILER} CXX=${CMAKE_CXX_COMPILER} CMAKE=${CMAKE_COMMAND}
            "QT_INCLUDE_PATH=$<JOIN:$<TARGET_PROPERTY:Qt6::OpenGLWidgets,INTERFACE_INCLUDE_DIRECTORIES>,:>"
            PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/support/python
            ${KERNLIGHT_PYTHON} -B -m pytest -q -rfEs -p no:cacheprovider
            --confcutdir ${PROJECT_SOURCE_DIR}/tests ${CMAKE_CURRENT_SOURCE_DIR})
