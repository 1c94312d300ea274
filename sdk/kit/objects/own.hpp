// Telling this plug-in's objects from those of another, and from objects of the wrong kind.
#pragma once

#include <kernlight/support/object.hpp>

namespace kernlight::kit {

/// An id made of an address in this plug-in, so that no other copy of the kit answers it.
template <class T>
Guid own_id() noexcept
{
    static char anchor = 0;
    Guid id{0x6b6e6c21, 0, 0, {}};
    const auto address = reinterpret_cast<std::uintptr_t>(&anchor);
    std::memcpy(id.data4, &address, sizeof(address));
    return id;
}

/// The implementation behind an interface, or null. Takes no reference.
template <class T>
T* own(IObject* object) noexcept
{
    const Guid id = own_id<T>();
    void* found = nullptr;
    return object && object->query(&id, &found) == Result::ok ? static_cast<T*>(found) : nullptr;
}

/// An object that own<Self> finds. `Self` is a class that it is, or has as a base.
template <class Self, class Interface, class... Bases>
class OwnObject : public support::Object<Interface, Bases...> {
public:
    Result KERNLIGHT_CALL query(const Guid* interface_id, void** out) noexcept final
    {
        if (!interface_id || !out || !support::same_id(*interface_id, own_id<Self>()))
            return support::Object<Interface, Bases...>::query(interface_id, out);
        *out = self();
        return Result::ok;
    }

protected:
    virtual Self* self() noexcept = 0;
};

} // namespace kernlight::kit
