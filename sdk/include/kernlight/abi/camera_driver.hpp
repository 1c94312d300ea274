// What a camera plug-in implements; camera_kit.hpp makes that short in C++. The core library builds ICamera
// on it: it owns the ring and its thread, counts the frames, and checks each value before a driver sees it.
// A method that fails gives its text to IHost::set_error, and Result::unavailable means that the camera is
// gone.
#pragma once

#include "camera.hpp"

namespace kernlight {

enum class FrameOutcome : std::uint32_t {
    none = 0,       ///< No frame yet. `problem` may say what it waits for.
    whole = 1,      ///< It is in `buffer`.
    incomplete = 2, ///< `problem` says why.
    lost = 3,       ///< It was taken, and is in no buffer. A gap in the numbers says the same, but later.
    ended = 4,      ///< No more will come.
};

struct DriverFrame {
    /// For `buffer`.
    static constexpr std::uint32_t no_buffer = 0xFFFFFFFF;

    std::uint32_t size = sizeof(DriverFrame);
    FrameOutcome outcome = FrameOutcome::none;
    /// The index of the buffer that the driver gives up, whatever the outcome.
    std::uint32_t buffer = 0xFFFFFFFF;
    /// How many numbers the camera's counter has before it wraps: 65536 for 16 bits, or 65535 if it skips 0
    /// as GigE Vision does. 0: it never wraps.
    std::uint32_t number_period = 0;
    std::uint64_t number = 0;      ///< The camera's own, of a whole frame. Always 0 if it has no counter.
    std::int64_t timestamp_ns = 0; ///< Likewise.
    char problem[1024] = {};
};

/// One open camera. Its calls come one at a time, but for `wait_frame` and `queue_buffer`: between `start`
/// and `stop`, each of these can run at the same time as the other and as a call about features.
struct ICameraDriver : IObject {
    static constexpr Guid id{0x4be09a57, 0xd312, 0x47f8, {0x86, 0xc4, 0x39, 0xe5, 0x0a, 0x7f, 0xb2, 0x61}};

    /// All but `source`.
    virtual Result KERNLIGHT_CALL get_info(CameraInfo* info) noexcept = 0;
    /// Empty after the last feature.
    virtual const char* KERNLIGHT_CALL feature_name(std::uint32_t index) noexcept = 0;
    /// It may leave `text` empty for a number or a boolean.
    virtual Result KERNLIGHT_CALL get_feature(std::uint32_t index, FeatureInfo* info) noexcept = 0;
    /// A choice and a text are in `text`, and any other value is in `number`.
    virtual Result KERNLIGHT_CALL set_feature(std::uint32_t index, double number,
                                              const char* text) noexcept = 0;
    /// Only `pixel_format`, `width` and `height`; `row_pitch` if rows are padded; and `bytes` if a buffer
    /// needs room for more than the pixels. Result::timeout if it is not known yet. Not called while it is
    /// started.
    virtual Result KERNLIGHT_CALL get_layout(FrameLayout* layout) noexcept = 0;
    /// The `count` buffers have `bytes` bytes each, and are all the driver's to fill. `layout` is complete.
    virtual Result KERNLIGHT_CALL start(const FrameLayout* layout, void* const* buffers, std::uint32_t count,
                                        std::uint64_t bytes) noexcept = 0;
    /// Waits for the next frame. It may give FrameOutcome::none before the time is over.
    virtual Result KERNLIGHT_CALL wait_frame(std::uint32_t timeout_ms, DriverFrame* frame) noexcept = 0;
    /// A buffer is the driver's to fill again.
    virtual Result KERNLIGHT_CALL queue_buffer(std::uint32_t index) noexcept = 0;
    /// Follows each start that succeeded. It touches no buffer afterwards, even if it fails.
    virtual Result KERNLIGHT_CALL stop() noexcept = 0;
};

struct ICameraPlugIn : IObject {
    static constexpr Guid id{0xa85c31e4, 0x2f96, 0x4d70, {0xbc, 0x0b, 0x77, 0x41, 0xd8, 0x5e, 0x19, 0xa3}};

    /// Adds its cameras, each with just its address, which may be empty, as `source`.
    virtual Result KERNLIGHT_CALL list(CameraSearch search, ICameraList* found) noexcept = 0;
    /// `address` is what follows "NAME:" in the source, or empty.
    virtual Result KERNLIGHT_CALL open(const char* address, ICameraDriver** out) noexcept = 0;
};

/// The type of a camera plug-in's one exported function. `host` lives as long as the process.
using CameraEntryFunction = Result(KERNLIGHT_CALL*)(IHost* host, ICameraPlugIn** out);
/// That function's name, which carries the version of these interfaces.
inline constexpr char camera_entry_name[] = "kernlight_camera_v1";

} // namespace kernlight
