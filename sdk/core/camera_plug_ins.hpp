#pragma once

#include <kernlight/abi/camera_driver.hpp>
#include <kernlight/support/object.hpp>

#include <filesystem>
#include <map>
#include <mutex>

namespace kernlight::core {

/// The runtime's ICameras. It loads a plug-in when that is first needed.
class CameraPlugIns final : public support::Facet<ICameras> {
public:
    using Facet::Facet;

    Result KERNLIGHT_CALL list(CameraSearch search, ICameraList** out) noexcept override;
    Result KERNLIGHT_CALL open(const char* source, ICamera** out) noexcept override;
    std::int64_t KERNLIGHT_CALL now_ns() noexcept override;

private:
    Ref<ICameraPlugIn> load(const std::filesystem::path& file);

    std::mutex mutex_;
    std::map<void*, Ref<ICameraPlugIn>> by_entry_;
};

} // namespace kernlight::core
