#pragma once

#include <kernlight/abi/camera_driver.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace kernlight::core {

/// A driver's features, with every value checked before the driver sees it. For one thread at a time.
class CameraFeatures {
public:
    explicit CameraFeatures(ICameraDriver& driver);

    std::uint32_t count() const { return static_cast<std::uint32_t>(names_.size()); }
    std::uint32_t index_of(std::string_view name) const;
    FeatureInfo get(std::uint32_t index, bool is_started) const;
    void set(std::string_view name, std::string_view text, bool is_started) const;
    void set(std::string_view name, double number, bool is_started) const;
    /// What the camera waits for before it takes a frame, for a message. Empty if it runs freely.
    std::string awaited_trigger() const;

private:
    FeatureInfo writable(std::uint32_t index, bool is_started) const;
    /// Empty if there is no such feature, or it cannot be read.
    std::string text_of(const char* name) const;

    ICameraDriver& driver_;
    std::vector<std::string> names_;
};

} // namespace kernlight::core
