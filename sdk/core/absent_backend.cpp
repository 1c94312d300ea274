#include "absent_backend.hpp"

#include <kernlight/support/object.hpp>

namespace kernlight::core {

namespace {

class AbsentBackend final : public support::Object<IBackend> {
public:
    AbsentBackend(std::string name, std::string reason) : name_(std::move(name)), reason_(std::move(reason))
    {
    }

    const char* KERNLIGHT_CALL name() noexcept override { return name_.c_str(); }
    Result KERNLIGHT_CALL get_device_count(std::uint32_t* count) noexcept override { return fail(count); }
    Result KERNLIGHT_CALL get_device_info(std::uint32_t, DeviceInfo*) noexcept override { return fail(); }
    Result KERNLIGHT_CALL find_gl_device(std::uint32_t* index) noexcept override { return fail(index); }
    Result KERNLIGHT_CALL open_device(std::uint32_t, const DeviceOptions*, IDevice** out) noexcept override
    {
        return fail(out);
    }

private:
    template <class T = int>
    Result fail(T* out = nullptr) const noexcept
    {
        if (out)
            *out = {};
        support::host()->set_error(reason_.c_str());
        return Result::unavailable;
    }

    std::string name_;
    std::string reason_;
};

} // namespace

Backend absent_backend(std::string name, std::string reason)
{
    return Backend(Ref<IBackend>::adopt(new AbsentBackend(std::move(name), std::move(reason))));
}

} // namespace kernlight::core
