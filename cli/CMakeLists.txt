find_package(CLI11 2.1 REQUIRED)
find_package(nlohmann_json 3.9 REQUIRED)

add_executable(kernlight_cli bench.cpp cameras.cpp devices.cpp info.cpp main.cpp ops.cpp run.cpp terminal.cpp)
set_target_properties(kernlight_cli PROPERTIES OUTPUT_NAME kernlight)
target_link_libraries(kernlight_cli
    PRIVATE kernlight_imaging kernlight_support kernlight_workflow Boost::headers CLI11::CLI11 nlohmann_json::nlohmann_json)
add_dependencies(kernlight_cli kernlight_backends kernlight_cameras)
kernlight_program(kernlight_cli)
install(TARGETS kernlight_cli)
