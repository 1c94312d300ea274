// The built-in operations, each an IKernel found by name. The rules of abi/object.hpp hold.
#pragma once

#include <kernlight/kernlight.hpp>

namespace kernlight {

struct IOperations : IObject {
    static constexpr Guid id{0x72eb05d9, 0x3b96, 0x4ac7, {0x88, 0x54, 0xf3, 0x2a, 0x60, 0xd7, 0x9c, 0xb5}};

    virtual std::uint32_t KERNLIGHT_CALL count() noexcept = 0;
    /// Empty past the last.
    virtual const char* KERNLIGHT_CALL name(std::uint32_t index) noexcept = 0;
    /// One line of help; empty past the last.
    virtual const char* KERNLIGHT_CALL summary(std::uint32_t index) noexcept = 0;
    /// The operation, for that device. Result::not_found lists the operations there are.
    virtual Result KERNLIGHT_CALL create(IDevice* device, const char* name, IKernel** out) noexcept = 0;
};

} // namespace kernlight

/// The imaging library's one function.
extern "C" kernlight::Result KERNLIGHT_CALL kernlight_get_operations(kernlight::IOperations** out) noexcept;

namespace kernlight {

class Operations : public Handle<IOperations> {
public:
    using Handle::Handle;

    std::vector<std::string> names() const
    {
        std::vector<std::string> result;
        for (std::uint32_t index = 0; index < self().count(); ++index)
            result.emplace_back(self().name(index));
        return result;
    }
    std::string summary(std::uint32_t index) const { return self().summary(index); }
    Kernel create(const Device& device, const std::string& name) const
    {
        return Kernel(make<IKernel>(&IOperations::create, device.get(), name.c_str()));
    }
};

inline Operations operations()
{
    Ref<IOperations> list;
    const Result result = kernlight_get_operations(list.put());
    if (result != Result::ok)
        throw Error(result, "the Kernlight imaging library could not start");
    return Operations(std::move(list));
}

/// `operation(device, "gaussian")(in, out, 2.0f)`.
inline Kernel operation(const Device& device, const std::string& name)
{
    return operations().create(device, name);
}

} // namespace kernlight
