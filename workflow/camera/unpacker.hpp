// From a camera's bytes on the device to its pixels.
#pragma once

#include <kernlight/camera_stream.hpp>

namespace kernlight::workflow {

/// The image that a frame's bytes are uploaded to as they are.
ImageDesc uploaded_desc_of(const FrameLayout& layout);

class Unpacker {
public:
    Unpacker(const Device& device, const StreamOptions& options);

    ImageDesc result_of(const FrameLayout& layout) const { return image_desc_of(layout, options_); }
    /// Whether the upload is the result already, and needs no work on the host.
    bool is_plain(const FrameLayout& layout) const;
    /// Compiles, so that the first frame does not.
    void prepare(const FrameLayout& layout) const;
    void unpack(const FrameLayout& layout, const Image& uploaded, const Image& result,
                const Queue& queue) const;

private:
    StreamOptions options_;
    Kernel unpack_;
    Kernel demosaic_;
};

} // namespace kernlight::workflow
