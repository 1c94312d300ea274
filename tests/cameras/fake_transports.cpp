// Gives the Aravis driver that library's fake device, which lives in this process. The address picks a fault.
#include "transports.hpp"

#include <kernlight/camera_kit.hpp>

namespace kernlight::cameras {

std::vector<CameraInfo> find_devices(CameraSearch /*search*/)
{
    return {camera_kit::listed("sound", "Aravis", "Fake")};
}

Owned<ArvDevice> open_device_at(const std::string& address)
{
    arv_disable_interface("GigEVision");
    arv_disable_interface("USB3Vision");
    Owned<ArvDevice> device(call(arv_fake_device_new, "serial 7"));
    // Its frames then have no bytes.
    const auto fill_nothing = [](ArvBuffer*, void* lost_device, guint32, guint32, ArvPixelFormat) {
        if (lost_device)
            g_signal_emit_by_name(lost_device, "control-lost");
    };
    if (address != "sound")
        arv_fake_camera_set_fill_pattern(arv_fake_device_get_fake_camera(ARV_FAKE_DEVICE(device.get())),
                                         fill_nothing, address == "vanishing" ? device.get() : nullptr);
    return device;
}

} // namespace kernlight::cameras
