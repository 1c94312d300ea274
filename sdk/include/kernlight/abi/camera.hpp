// Cameras: finding and opening them, their features, and their frames. The rules of object.hpp hold.
//
// A camera that has vanished fails with Result::unavailable until it is released and opened again. That does
// not harm the device whose buffers it filled.
#pragma once

#include "runtime.hpp"

namespace kernlight {

/// Texts end in a zero.
struct CameraInfo {
    /// Bit of `flags`: it waits for a free buffer instead of losing a frame, as a replay and a folder do.
    static constexpr std::uint32_t waits = 1;

    std::uint32_t size = sizeof(CameraInfo);
    std::uint32_t flags = 0;
    char source[2048] = {}; ///< What opens it: "simulated", "aravis:gige:192.168.0.5".
    char vendor[128] = {};
    char model[128] = {};
    char serial[128] = {};
    /// In a list: why the plug-in that `source` names could not be loaded or could not search. Else empty.
    char problem[1024] = {};
};

enum class FeatureType : std::uint32_t {
    integer = 1,
    real = 2,
    boolean = 3,
    choice = 4, ///< GenICam's enumeration.
    text = 5,
    command = 6, ///< It has no value: setting it to anything executes it.
};

/// A setting or a fact of a camera, as it is now. Setting one feature can change the value and the limits of
/// others. Texts end in a zero.
struct FeatureInfo {
    /// Bits of `flags`.
    static constexpr std::uint32_t writable = 1; ///< It can be changed now.
    /// It shapes the frames, so it is not writable between ICamera::start and ICamera::stop.
    static constexpr std::uint32_t needs_stop = 2;
    /// It cannot be read now, so `number` and `text` are empty.
    static constexpr std::uint32_t no_value = 4;
    /// Few users need it, so a panel may hide it at first.
    static constexpr std::uint32_t advanced = 8;

    std::uint32_t size = sizeof(FeatureInfo);
    FeatureType type = FeatureType::integer;
    std::uint32_t flags = 0;
    std::uint32_t reserved = 0;
    double number = 0; ///< The value of an integer or a real, and 0 or 1 for a boolean.
    double minimum = 0;
    double maximum = 0;
    double increment = 0;    ///< A value is `minimum` and a whole number of these. 0: any.
    char name[128] = {};     ///< As in GenICam's naming convention (SFNC): "ExposureTime".
    char category[128] = {}; ///< "AcquisitionControl".
    char unit[32] = {};      ///< "us".
    char text[1024] = {};    ///< The value, of any type, as ICamera::set_text takes it.
    char description[512] = {};
    char choices[4096] = {}; ///< Those that can be chosen now: "Off|On".
};

/// How a frame's bytes lie in its buffer, from its first byte on. Texts end in a zero.
struct FrameLayout {
    std::uint32_t size = sizeof(FrameLayout);
    /// Of the image that the bytes can be uploaded to as they are: r8 for a packed format, r8 or r16 for a
    /// mosaic, rgba8 for RGB8.
    Format format = Format::none;
    Channels channels = Channels::same; ///< For HostLayout::channels.
    std::uint32_t bits = 0;             ///< Of a channel's value: 12 for Mono12, which lie in the low bits.
    std::int64_t width = 0;             ///< In pixels.
    std::int64_t height = 0;
    /// Bytes from a row to the next. 0 only if packed rows run on, so that some start within a byte or a
    /// pair.
    std::int64_t row_pitch = 0;
    std::uint64_t bytes = 0;    ///< Of a frame. Its buffer can be larger.
    char pixel_format[32] = {}; ///< As in GenICam's pixel format naming convention (PFNC): "BayerRG12p".
    /// Empty, or for the operation `unpack`: "Mono10p", "Mono12p", "Mono10Packed" or "Mono12Packed".
    char packing[16] = {};
    /// Empty, or for the operation `demosaic`: "RGGB", "GRBG", "GBRG" or "BGGR".
    char mosaic[8] = {};
};

struct FrameInfo {
    std::uint32_t size = sizeof(FrameInfo);
    std::uint32_t reserved = 0;
    /// The camera's number for it. It only rises, also where the camera's own counter wraps.
    std::uint64_t number = 0;
    /// How many frames were lost or incomplete since the last whole one, or since the start.
    std::uint64_t missed = 0;
    std::int64_t timestamp_ns = 0; ///< By the camera's clock. 0 in every frame if it has none.
    std::int64_t arrival_ns = 0;   ///< When the host had all of it, by ICameras::now_ns.
    /// Since the first whole frame after the start: by the camera's clock, or else by their arrival.
    double seconds = 0;
};

/// Since the latest start. Each frame that the camera is known to have taken is whole, lost or incomplete.
struct CameraCounts {
    std::uint32_t size = sizeof(CameraCounts);
    std::uint32_t waiting = 0; ///< Of the whole ones, those that have not been grabbed yet.
    std::uint64_t whole = 0;
    /// It found no free buffer, or never arrived. The latter shows only in the next frame's number.
    std::uint64_t lost = 0;
    std::uint64_t incomplete = 0; ///< Parts were missing, or its file was unfit. It is never handed out.
    char problem[1024] = {};      ///< What was wrong with the latest incomplete one. Ends in a zero.
};

/// A whole frame in one of the ring's buffers. Its last release gives the buffer back to the camera, so keep
/// it until the uploads from that buffer have finished. It stays valid after its camera stops or is released.
struct ICameraFrame : IObject {
    static constexpr Guid id{0x6a41c9d7, 0x0b3e, 0x4f52, {0x8e, 0x17, 0xd4, 0x29, 0x7b, 0xa0, 0x63, 0xc5}};

    virtual Result KERNLIGHT_CALL get_info(FrameInfo* info) noexcept = 0;
    virtual Result KERNLIGHT_CALL get_layout(FrameLayout* layout) noexcept = 0;
    /// FrameLayout::bytes bytes, which must not be changed.
    virtual const void* KERNLIGHT_CALL data() noexcept = 0;
    /// The pinned buffer that starts at `data`, for IImage::upload_async. Null if the start had no device.
    virtual Result KERNLIGHT_CALL get_buffer(IHostBuffer** out) noexcept = 0;
};

/// An open camera. Its last release stops and closes it.
struct ICamera : IObject {
    static constexpr Guid id{0xd2875e30, 0x94ac, 0x4b6d, {0xa1, 0x58, 0x0c, 0xf3, 0x6e, 0x92, 0x4d, 0xb7}};

    virtual Result KERNLIGHT_CALL get_info(CameraInfo* info) noexcept = 0;

    /// The count, and the order, stay the same while it is open.
    virtual std::uint32_t KERNLIGHT_CALL feature_count() noexcept = 0;
    virtual Result KERNLIGHT_CALL get_feature(std::uint32_t index, FeatureInfo* info) noexcept = 0;
    /// Result::not_found names the features there are.
    virtual Result KERNLIGHT_CALL find_feature(const char* name, FeatureInfo* info) noexcept = 0;
    /// Sets a feature of any type: "2000", "0.5", "true", "Mono12p". It executes a command, whatever the
    /// text. Result::invalid_argument says which values it takes, or why it cannot be changed now. No integer
    /// is rounded or clamped; a real is rounded to the feature's increment.
    virtual Result KERNLIGHT_CALL set_text(const char* name, const char* text) noexcept = 0;
    /// The same for an integer, a real, a boolean or a command.
    virtual Result KERNLIGHT_CALL set_number(const char* name, double number) noexcept = 0;

    /// Of the frames that it gives with its features as they are. Result::timeout while that is not known, as
    /// for a folder with no file yet. Result::not_supported for a pixel format that Kernlight does not know.
    virtual Result KERNLIGHT_CALL get_layout(FrameLayout* layout) noexcept = 0;
    /// Starts filling a new ring of `buffers` host buffers of `device`, from 2 to 65,536; 0 is 256 MiB of
    /// them, but from 4 to 64. With a null device they are ordinary memory. It waits up to `timeout_ms` for
    /// the layout to be known. Refused if it is started already; stop it first, also after its frames have
    /// ended.
    virtual Result KERNLIGHT_CALL start(IDevice* device, std::uint32_t buffers,
                                        std::uint32_t timeout_ms) noexcept = 0;
    /// Takes no more frames; those that wait can still be grabbed. Does nothing if it is not started.
    virtual Result KERNLIGHT_CALL stop() noexcept = 0;
    /// Takes the oldest waiting frame. After the last one, it gives null with Result::ok if the source has
    /// ended or was stopped, which also ends a wait in another thread; or else the failure that ended it.
    /// Result::timeout says whether the camera waits for a trigger, and leaves it running.
    virtual Result KERNLIGHT_CALL grab(std::uint32_t timeout_ms, ICameraFrame** out) noexcept = 0;
    virtual Result KERNLIGHT_CALL get_counts(CameraCounts* counts) noexcept = 0;
};

/// What a search has found.
struct ICameraList : IObject {
    static constexpr Guid id{0x19fb73a2, 0xc865, 0x4e0b, {0xb7, 0x4a, 0x52, 0x8d, 0xe1, 0x36, 0x9c, 0x0f}};

    virtual std::uint32_t KERNLIGHT_CALL count() noexcept = 0;
    virtual Result KERNLIGHT_CALL get_info(std::uint32_t index, CameraInfo* info) noexcept = 0;
    /// For plug-ins.
    virtual Result KERNLIGHT_CALL add(const CameraInfo* info) noexcept = 0;
};

/// Where a search looks.
enum class CameraSearch : std::uint32_t {
    local = 0,   ///< On this computer and its USB ports. Nothing is sent to a network.
    network = 1, ///< There, and by a broadcast on every network. Only for when the user has asked for that.
};

/// Query IRuntime for it. Camera plug-ins are the files `kernlight_camera_NAME.so` or `.dll` in the folders
/// of KERNLIGHT_CAMERA_PATH, beside the core library, and in `kernlight/` there, but for the names that
/// KERNLIGHT_HIDE_CAMERAS lists between commas. They run in the host's process.
struct ICameras : IObject {
    static constexpr Guid id{0xf04d28b6, 0x71e9, 0x43c7, {0x95, 0xd3, 0xab, 0x60, 0x1c, 0x8f, 0x27, 0x4e}};

    /// Loads every camera plug-in, and asks each for its cameras.
    virtual Result KERNLIGHT_CALL list(CameraSearch search, ICameraList** out) noexcept = 0;
    /// Opens "NAME" or "NAME:ADDRESS", loading only the plug-in NAME: "simulated", "replay:FILE",
    /// "folder:PATH", or a source from a list. It searches no network. Result::not_found names the plug-ins.
    virtual Result KERNLIGHT_CALL open(const char* source, ICamera** out) noexcept = 0;
    /// The clock of FrameInfo::arrival_ns, which is std::chrono::steady_clock in the core library.
    virtual std::int64_t KERNLIGHT_CALL now_ns() noexcept = 0;
};

} // namespace kernlight
