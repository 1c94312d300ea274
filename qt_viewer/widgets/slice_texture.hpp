// The GL texture that holds the slice on show. It needs the widget's context current.
#pragma once

#include <kernlight/kernlight.hpp>

namespace kernlight {

class SliceTexture {
public:
    /// Copies a 2D image in, into a new texture if its size, format or device is another than the last.
    void load(const Image& slice, const Queue& queue);
    const InteropTexture& get() const { return texture_; }

private:
    InteropTexture texture_;
    Kernel toFloat_;
};

} // namespace kernlight
