// A host's own stream of r16 frames through flat_field and median, with or without a widget at its end.
#pragma once

#include <kernlight/qt/frame_source.hpp>

#include <array>

namespace kernlight::benchmark {

using Pixels = std::vector<std::uint16_t>;

/// A dark and a flat frame with whole gains, so that the right result has no ties.
struct Calibration {
    static constexpr int scale = 2048;

    Calibration(const Device& device, int side);
    /// Of flat_field and median, computed on the host.
    Pixels resultOf(Pixels raw) const;

    Image dark;
    Image flat;
    Pixels levels; ///< The dark frame's.
    Pixels gains;
};

class Stream {
public:
    struct Way {
        bool fromHost = true;          ///< Each frame is uploaded from pinned memory.
        FrameSource* source = nullptr; ///< Null: nobody watches.
        bool copies = true;            ///< By FrameSource::submit, or else by `produce`.
    };

    Stream(const Device& device, int side);

    /// Streams for as long as `more`, which is given the count so far, says. Gives frames a second.
    double run(const Way& way, const std::function<bool(int)>& more);
    /// Frames a second that the bus can carry.
    double uploadRate() const;
    /// Computed on the host. Two frames take turns, and Frame::time tells which.
    const Pixels& expected(const Frame& frame) const
    {
        return expected_.at(static_cast<std::size_t>(frame.time));
    }

private:
    struct Lane {
        Queue queue;
        Kernel flatField;
        Kernel median;
        std::array<Image, 2> raw;
        Image corrected;
        Image result;
    };

    std::array<HostBuffer, 2> pinned_;
    std::array<Pixels, 2> expected_;
    Calibration calibration_;
    std::array<Lane, 3> lanes_;
};

} // namespace kernlight::benchmark
