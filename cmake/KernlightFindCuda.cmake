# The CUDA backend opens the driver and NVRTC at run time, so building it takes their headers alone, and no nvcc.
find_path(KERNLIGHT_CUDA_INCLUDE nvrtc.h
    HINTS ${CUDAToolkit_ROOT} ENV CUDAToolkit_ROOT ENV CUDA_PATH ENV CUDA_HOME ENV CONDA_PREFIX
    PATHS /usr/local/cuda /opt/cuda
    PATH_SUFFIXES include targets/x86_64-linux/include)

if(KERNLIGHT_CUDA_INCLUDE AND EXISTS ${KERNLIGHT_CUDA_INCLUDE}/cuda.h)
    add_library(kernlight_cuda_headers INTERFACE)
    target_include_directories(kernlight_cuda_headers SYSTEM INTERFACE ${KERNLIGHT_CUDA_INCLUDE})
    cmake_path(GET KERNLIGHT_CUDA_INCLUDE PARENT_PATH KERNLIGHT_CUDA_ROOT)
    message(STATUS "The CUDA backend is built with ${KERNLIGHT_CUDA_ROOT}")
else()
    message(STATUS "The CUDA backend is left out: cuda.h and nvrtc.h were not found. To get it, install the "
                   "CUDA Toolkit 12 or 13, and set CUDA_PATH if it is not in /usr/local/cuda.")
endif()
