// Aravis's own lists and its opening by name are not used, since both broadcast on every network.
#include "transports.hpp"

#include <kernlight/camera_kit.hpp>

namespace kernlight::cameras {

namespace {

constexpr std::string_view usb_prefix = "usb:";
constexpr std::string_view gige_prefix = "gige:";
constexpr guint16 gige_control_port = 3956;

/// Each transport has one list for the whole process.
std::mutex lists_mutex;

using DeviceText = const char* (*)(ArvInterface*, unsigned int);

void add_devices(ArvInterface* transport, std::string_view prefix, DeviceText address_of,
                 std::vector<CameraInfo>& found)
{
    arv_interface_update_device_list(transport);
    for (unsigned int index = 0; index < arv_interface_get_n_devices(transport); ++index) {
        const auto text = [&](DeviceText of) { return text_or_empty(of(transport, index)); };
        found.push_back(camera_kit::listed(
            std::string(prefix) + text(address_of), text(arv_interface_get_device_vendor),
            text(arv_interface_get_device_model), text(arv_interface_get_device_serial_nbr)));
    }
}

Owned<ArvDevice> open_on_usb([[maybe_unused]] const std::string& name)
{
    Owned<ArvDevice> device;
#if ARAVIS_HAS_USB
    const std::scoped_lock lock(lists_mutex);
    device.reset(call(arv_interface_open_device, arv_uv_interface_get_instance(), name.c_str()));
#endif
    if (!device)
        throw Error(Result::not_found, "there is no USB3 Vision camera '" + name +
                                           "': check its cable, and that you may use its device file");
    return device;
}

Owned<ArvDevice> open_on_network(const std::string& address)
{
    const Owned<GInetAddress> camera(g_inet_address_new_from_string(address.c_str()));
    if (!camera || g_inet_address_get_family(camera.get()) != G_SOCKET_FAMILY_IPV4)
        throw Error(
            Result::invalid_argument,
            "a GigE Vision camera is named by its IP address, as in 'aravis:gige:192.168.0.5', not '" +
                address + "'");
    // Connecting a datagram socket sends nothing, and tells which of this computer's addresses leads there.
    const Owned<GSocket> probe(
        call(g_socket_new, G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_DATAGRAM, G_SOCKET_PROTOCOL_UDP));
    const Owned<GSocketAddress> remote(g_inet_socket_address_new(camera.get(), gige_control_port));
    call(g_socket_connect, probe.get(), remote.get(), nullptr);
    const Owned<GSocketAddress> local(call(g_socket_get_local_address, probe.get()));

    Owned<ArvDevice> device(call(arv_gv_device_new,
                                 g_inet_socket_address_get_address(G_INET_SOCKET_ADDRESS(local.get())),
                                 camera.get()));
    if (!device || !arv_gv_device_is_controller(ARV_GV_DEVICE(device.get())))
        throw Error(Result::unavailable,
                    "another program controls the camera at " + address + ": close it there");
    return device;
}

} // namespace

std::vector<CameraInfo> find_devices(CameraSearch search)
{
    const std::scoped_lock lock(lists_mutex);
    std::vector<CameraInfo> found;
#if ARAVIS_HAS_USB
    add_devices(arv_uv_interface_get_instance(), usb_prefix, arv_interface_get_device_id, found);
#endif
    if (search == CameraSearch::network)
        add_devices(arv_gv_interface_get_instance(), gige_prefix, arv_interface_get_device_address, found);
    return found;
}

Owned<ArvDevice> open_device_at(const std::string& address)
try {
    if (address.starts_with(usb_prefix))
        return open_on_usb(address.substr(usb_prefix.size()));
    if (address.starts_with(gige_prefix))
        return open_on_network(address.substr(gige_prefix.size()));
    std::string cause = "name a camera as 'aravis:usb:NAME' or 'aravis:gige:ADDRESS'";
    if (address.empty()) {
        const std::vector<CameraInfo> found = find_devices(CameraSearch::local);
        if (found.size() == 1)
            return open_on_usb(found[0].source + usb_prefix.size());
        cause.insert(0, "there are " + std::to_string(found.size()) + " cameras on USB, so ");
    }
    throw Error(Result::not_found, cause);
} catch (const Error& error) {
    throw Error(error.code(), "cannot open the camera 'aravis" + (address.empty() ? "" : ":" + address) +
                                  "': " + error.what());
}

} // namespace kernlight::cameras
