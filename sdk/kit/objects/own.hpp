// Telling this plug-in's objects from those of another, and from objects of the wrong kind.
#pragma once

#include <kernlight/support/object.hpp>

namespace kernlight::kit {

/// An id that counts by its address, which is in this plug-in, so that no other copy of the kit answers it.
template <class T>
inline Guid own_id{0x6b6e6c21, 0x5a1c, 0x4f07, {0x8e, 0x3b, 0x71, 0xd2, 0x46, 0x9a, 0x0c, 0xe5}};

/// The implementation behind an interface, or null. Takes no reference.
template <class T>
T* own(IObject* object) noexcept
{

    void* found = nullptr;
    return object && object->query(&own_id<T>, &found) == Result::ok ? static_cast<T*>(found) : nullptr;
}

/// An object that own<Self> finds. `Self` is a class that it is, or has as a base.
template <class Self, class Interface, class... Bases>
class OwnObject : public support::Object<Interface, Bases...> {
public:
    Result KERNLIGHT_CALL query(const Guid* interface_id, void** out) noexcept final
    {
        if (interface_id != &own_id<Self>)
            return support::Object<Interface, Bases...>::query(interface_id, out);
        *out = self();
        return Result::ok;
    }

protected:
    virtual Self* self() noexcept = 0;
};

} // namespace kernlight::kit
