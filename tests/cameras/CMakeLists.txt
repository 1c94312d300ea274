kernlight_add_test(camera_sources ON_EACH_BACKEND
    SOURCES aravis_test.cpp conformance_test.cpp folder_test.cpp replay_test.cpp simulated_test.cpp sources.cpp
    LIBRARIES kernlight_files kernlight_recording kernlight_support)
add_dependencies(test_camera_sources kernlight_cameras)

# The real driver, with no code that reaches USB or a network. TSan cannot see GLib's locks.
if(TARGET kernlight_aravis_driver AND NOT KERNLIGHT_SANITIZE MATCHES thread)
    kernlight_add_camera(fake_aravis lib/kernlight-test-cameras fake_transports.cpp)
    target_link_libraries(kernlight_camera_fake_aravis PRIVATE kernlight_aravis_driver)
    add_dependencies(test_camera_sources kernlight_camera_fake_aravis)
endif()
