# The system's Boost, OpenCL and JSON headers suit any target, but the rest of /usr/include does not.
set(portable ${CMAKE_BINARY_DIR}/portable-headers)
file(MAKE_DIRECTORY ${portable}/include)
foreach(library boost CL nlohmann)
    file(CREATE_LINK /usr/include/${library} ${portable}/include/${library} SYMBOLIC)
endforeach()
list(APPEND CMAKE_PREFIX_PATH ${portable})
set(Boost_NO_BOOST_CMAKE ON)
