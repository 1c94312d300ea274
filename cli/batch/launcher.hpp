// The middle stage of a run: uploads a piece, launches on each channel, and downloads the results.
#pragma once

#include "piece.hpp"

namespace kernlight::cli {

class Launcher {
public:
    explicit Launcher(const Work& work);

    void launch(Piece& piece);

private:
    /// Whether it is state that an earlier launch has left for this one.
    bool goes_on(const std::string& name) const { return state_.contains(name); }
    Image upload(const Piece& piece, std::size_t input, std::int64_t channel);
    void start_outputs(const std::vector<Invocation::Output>& outputs);
    /// Launches, and downloads into buffers that are made first, since allocating may wait for a kernel.
    void run(Invocation& invocation, const std::vector<Invocation::Output>& outputs, Piece& piece,
             std::int64_t channel) const;

    const Work& work_;
    Device device_;
    bool keeps_pixels_; ///< Of resident inputs, to upload them again after a loss.
    Invocation invocation_;
    std::optional<Invocation> summing_; ///< For Slabs::adds_up.
    std::vector<Image> inputs_;
    std::map<std::string, Image> state_;
    const Job* job_ = nullptr;
};

} // namespace kernlight::cli
