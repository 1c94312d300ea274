#pragma once

#include "memory.hpp"
#include "module.hpp"

namespace kernlight::cuda {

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

class Stream;

/// A launch as the driver takes it.
class KernelCall {
public:
    KernelCall(const kit::Launch& launch, const Stream& stream);
    KernelCall(const KernelCall&) = delete;
    KernelCall& operator=(const KernelCall&) = delete;

    CUDA_KERNEL_NODE_PARAMS node{};

private:
    std::array<std::uint64_t, kit::max_slots> addresses_;
    std::array<const void*, kit::max_slots> parameters_;
};

CUDA_MEMCPY3D describe_copy(const kit::Copy& copy);

class Stream final : public kit::Stream {
public:
    explicit Stream(Context& context);

    Context& context() const { return context_; }
    CUstream handle() const { return stream_; }
    CUdeviceptr fault_address() const { return fault_claim_->address; }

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
