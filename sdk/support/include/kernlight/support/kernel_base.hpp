// The part of IKernel that follows from a signature.
#pragma once

#include "object.hpp"
#include "signature.hpp"

namespace kernlight::support {

struct ILosses;

/// Arguments that passed Signature::check: one for each parameter, with the defaults filled in.
struct Call {
    LaunchDesc desc;
    std::span<const Argument> arguments;

    /// Whether the caller gave the extent, which is then a valid one.
    bool has_extent() const { return desc.extent != Extent{0, 0, 0}; }
};

/// A kernel implements three methods, which throw Error, on checked arguments.
class KernelBase : public Object<IKernel> {
public:
    Result KERNLIGHT_CALL get_device(IDevice** out) noexcept final;
    const char* KERNLIGHT_CALL name() noexcept final;
    Result KERNLIGHT_CALL get_info(KernelInfo* info) noexcept final;
    Result KERNLIGHT_CALL get_parameter(std::uint32_t index, ParameterInfo* info) noexcept final;
    const char* KERNLIGHT_CALL parameter_text(std::uint32_t index, ParameterText text) noexcept final;
    Result KERNLIGHT_CALL find_parameter(const char* name, std::uint32_t* index) noexcept final;
    Result KERNLIGHT_CALL describe_output(const LaunchDesc* desc, const Argument* arguments,
                                          std::uint32_t count, std::uint32_t index,
                                          ImageDesc* out) noexcept final;
    Result KERNLIGHT_CALL prepare(const LaunchDesc* desc, const Argument* arguments,
                                  std::uint32_t count) noexcept final;
    Result KERNLIGHT_CALL launch(IQueue* queue, const LaunchDesc* desc, const Argument* arguments,
                                 std::uint32_t count) noexcept final;

protected:
    /// `flags` are KernelInfo's.
    KernelBase(Ref<IDevice> device, Signature signature, std::uint32_t flags);

    const Signature& signature() const { return signature_; }
    const Ref<IDevice>& owner() const { return device_; }

    /// `index` is that of an output image. Output arguments may be missing.
    virtual ImageDesc output_for(const Call& call, std::uint32_t index) = 0;
    virtual void compile_for(const Call& call) = 0;
    /// A null queue is the default one.
    virtual void run(IQueue* queue, const Call& call) = 0;

    /// How much of an output a launch is sure to write. It is asked only of one that a lost device took.
    enum class Coverage { part, whole, as_its_steps_say };
    virtual Coverage coverage_of(std::uint32_t /*index*/) const { return Coverage::part; }

private:
    template <class Body>
    Result with_call(const LaunchDesc* desc, const Argument* arguments, std::uint32_t count, Purpose purpose,
                     const Body& body) noexcept;
    void run_minding_losses(IQueue* queue, const Call& call);

    Ref<IDevice> device_;
    ILosses* losses_; ///< The device's, if it can recover.
    Signature signature_;
    std::uint32_t flags_;
};

} // namespace kernlight::support
