#pragma once

#include "memory.hpp"

namespace kernlight::cuda {

struct Function final : kit::Function {
    explicit Function(Context& context) : module(context) {}
    bool destruction_waits() const override { return true; }

    Owned<CUmodule, &Api::cuModuleUnload> module;
    CUfunction handle = nullptr;
};

class Fence final : public kit::Fence {
public:
    Fence(Context& context, bool timed);

    CUevent handle() const { return event_; }

    bool reached() override;
    void wait() override;
    double milliseconds_since(kit::Fence& start) override;

private:
    Context& context_;
    Owned<CUevent, &Api::cuEventDestroy> event_;
};

class Stream final : public kit::Stream {
public:
    explicit Stream(Context& context);

    CUstream handle() const { return stream_; }

    void launch(const kit::Launch& launch) override;
    void copy(const kit::Copy& copy) override;
    void fill(const kit::Fill& fill) override;
    void signal(kit::Fence& fence) override;
    void wait_for(kit::Fence& fence) override;
    bool idle() override;
    void wait() override;
    kit::FaultRecord take_fault() override;

private:
    Context& context_;
    std::unique_ptr<kit::Memory> fault_record_; ///< On the host.
    std::unique_ptr<kit::Memory> fault_claim_;  ///< KnlFault of the dialect.
    Owned<CUstream, &Api::cuStreamDestroy> stream_;
    std::mutex taking_fault_;
};

} // namespace kernlight::cuda
