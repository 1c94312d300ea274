// The middle stage of a run: uploads a piece, launches on each channel, and downloads the results.
#pragma once

#include "piece.hpp"

namespace kernlight::workflow {

class DeviceStage {
public:
    DeviceStage(const BatchSetup& setup, PixelMemory& memory);

    void launch(Piece& piece);
    /// The first part of that for one channel: uploads, and compiles.
    void prepare(Piece& piece, std::int64_t channel);
    /// Prepares, launches and waits. The results stay on the device, until the next launch.
    std::vector<Invocation::Output> launch_channel(Piece& piece, std::int64_t channel);

private:
    /// One parameter's state. Each channel has its own, and with --each-slice so has each slice.
    struct State {
        StackDesc desc;                                                ///< Of all of it.
        std::map<std::pair<std::int64_t, std::int64_t>, Image> images; ///< By channel and first slice.
    };

    void start_job(const Part& part);
    /// What the last launch on these planes has left; empty if there was none, or if it is not state.
    Image state_for(const std::string& name, const Part& part, std::int64_t channel) const;
    Image upload(const Piece& piece, std::size_t input, std::int64_t channel);
    void start_outputs(const std::vector<Invocation::Output>& outputs, const Part& part,
                       std::int64_t channel);
    void run();
    void download(const std::vector<Invocation::Output>& outputs, Piece& piece, std::int64_t channel);

    const BatchSetup& setup_;
    PixelMemory& memory_;
    const Device device_;
    const std::vector<Parameter> parameters_;
    const bool keeps_pixels_; ///< Of resident inputs, to upload them again after a loss.
    Invocation invocation_;
    std::map<std::string, Image> inputs_;
    std::map<std::string, State> state_;
    const Job* job_ = nullptr;
};

} // namespace kernlight::workflow
