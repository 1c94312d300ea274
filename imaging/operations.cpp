// The imaging library's one object, which finds operations by name.
#include "catalogue.hpp"

#include <kernlight/imaging.hpp>
#include <kernlight/support/object.hpp>
#include <kernlight/support/text.hpp>

#include <algorithm>

namespace kernlight::imaging {

namespace {

using namespace support;

struct Entry {
    const char* name;
    const char* summary;
    Ref<IKernel> (*create)(const Device&);
};

constexpr Entry entries[] = {
    {"gaussian", "Gaussian blur, within each slice and optionally across slices", create_gaussian},
    {"statistics", "Minimum, maximum, mean, deviation and centroid, as a table of one row",
     create_statistics},
};

class Catalogue final : public Object<IOperations> {
public:
    std::uint32_t KERNLIGHT_CALL count() noexcept override { return std::size(entries); }
    const char* KERNLIGHT_CALL name(std::uint32_t index) noexcept override
    {
        return index < count() ? entries[index].name : "";
    }
    const char* KERNLIGHT_CALL summary(std::uint32_t index) noexcept override
    {
        return index < count() ? entries[index].summary : "";
    }
    Result KERNLIGHT_CALL create(IDevice* device, const char* name, IKernel** out) noexcept override
    {
        return give(out, [&] {
            const std::string_view wanted = &required(name, "the operation's name");
            const Entry* entry = std::ranges::find(entries, wanted, &Entry::name);
            if (entry == std::end(entries))
                throw Error(Result::not_found, "there is no operation " + in_quotes(wanted) + "; there are " +
                                                   joined(entries, &Entry::name));
            return entry->create(Device(Ref(&required(device, "the device"))));
        });
    }
};

} // namespace

} // namespace kernlight::imaging

extern "C" KERNLIGHT_EXPORT kernlight::Result KERNLIGHT_CALL
kernlight_get_operations(kernlight::IOperations** out) noexcept
{
    using namespace kernlight;
    Ref<IRuntime> runtime;
    if (const Result result = kernlight_get_runtime(runtime.put()); result != Result::ok)
        return result;
    // The runtime, and with it the host, lives as long as the process.
    support::set_host(query<IHost>(runtime.get()).get());
    return support::give(out, [] { return support::make_object<imaging::Catalogue>(); });
}
