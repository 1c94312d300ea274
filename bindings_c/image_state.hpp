// What the handle of an image or a table has beside its object, and the handles that a loop gives back.
#pragma once

#include "handles.hpp"

#include <kernlight/command_runner.hpp>

namespace kernlight::c {

/// Of an image's or a table's entry.
RunImage run_image_of(const Entry& entry);
PixelSize pixel_size_of(const Entry& entry);

/// A `frame` or an `output`: the handle that an earlier call gave, or 0 for a new one.
class ReusedHandle {
public:
    ReusedHandle(knl_handle* place, const char* name, std::initializer_list<Kind> kinds);

    /// 0 for a new one.
    knl_handle device() const { return device_; }
    /// Refuses a handle of another device.
    RunImage value_on(knl_handle device) const;
    /// The image, or a new one if it has another size or format. Refuses that for the caller's own.
    /// `spare`, if there is one, serves as the new one.
    RunImage fitted(const FoundDevice& device, const ImageDesc& desc, const Image& spare = {}) const;
    /// The same for a camera's frame, which owes nothing to what the image held.
    RunImage fitted_for_frame(const FoundDevice& device, const ImageDesc& desc) const;
    void put(knl_handle device, const RunImage& value) const;

private:
    knl_handle& handle_;
    const char* name_;
    knl_handle device_ = 0;
    RunImage value_;
};

/// Gives the handle that value, or makes a new one if it is 0.
knl_handle store_image(knl_handle handle, knl_handle device, const RunImage& value);

} // namespace kernlight::c
