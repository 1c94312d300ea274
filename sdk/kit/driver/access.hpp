// The way from a device to its Context, for the worker of the isolated backend.
#pragma once

#include "driver/driver.hpp"

#include <kernlight/support/object.hpp>

namespace kernlight::kit {

#ifdef _MSC_VER
inline constexpr char kit_build[] = KERNLIGHT_VERSION " by MSVC";
#else
inline constexpr char kit_build[] = KERNLIGHT_VERSION " by the compiler " __VERSION__;
#endif

/// Query an IDevice for it. C++ classes and exceptions pass here, so both sides must have the same kit_build.
struct IDriverAccess : IObject {
    static constexpr Guid id{0x9d30f8b2, 0x14ce, 0x4e67, {0xa5, 0x19, 0x7b, 0xe6, 0x08, 0xc3, 0x5d, 0x94}};

    virtual const char* KERNLIGHT_CALL build() noexcept = 0;
    virtual Context* KERNLIGHT_CALL context() noexcept = 0;
};

class DriverAccess final : public support::Facet<IDriverAccess> {
public:
    DriverAccess(IObject& device, Context& context) : Facet(device), context_(context) {}

    const char* KERNLIGHT_CALL build() noexcept override { return kit_build; }
    Context* KERNLIGHT_CALL context() noexcept override { return &context_; }

private:
    Context& context_;
};

} // namespace kernlight::kit
