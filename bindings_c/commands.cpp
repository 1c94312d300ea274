// knl_run and its kin.
#include "commands.hpp"

#include "devices.hpp"
#include "image_state.hpp"
#include "loan.hpp"
#include "waits.hpp"

#include <kernlight/support/deadline.hpp>

#include <algorithm>

using namespace kernlight;
using namespace kernlight::c;

namespace {

/// No kernel has so many parameters, and it bounds what a wrong count reads.
constexpr knl_int64 most_images = 1024;

std::size_t list_length(const void* list, knl_int64 count, const char* name)
{
    if (count > most_images)
        throw Error(Result::limit_exceeded, "'" + std::string(name) + "' has " + std::to_string(count) +
                                                " elements; the limit is " + std::to_string(most_images));
    return array_bytes(list, count, 1, name);
}

const CommandRunner& runner_of(const FoundDevice& device)
{
    return static_cast<DeviceState&>(*device.state).runner;
}

void run_on_handles(knl_handle device, const char* command, std::span<const knl_handle> inputs,
                    std::span<knl_handle> outputs, const char* input_name, const char* output_name)
{
    std::vector<RunImage> sources;
    for (const knl_handle input : inputs) {
        const Entry entry = find_handle(input, input_name, {Kind::image});
        sources.push_back(run_image_of(entry));
        device = device ? device : entry.device;
    }
    std::vector<ReusedHandle> places;
    for (knl_handle& output : outputs) {
        places.push_back({&output, output_name, {Kind::image, Kind::table}});
        device = device ? device : places.back().device();
        if (places.back().device() && std::ranges::count(outputs, output) > 1)
            refuse("two of the outputs are one handle: give each its own");
    }
    const Workplace where(device);
    std::vector<RunImage> results(places.size());
    std::ranges::transform(places, results.begin(),
                           [&](const ReusedHandle& each) { return each.value_on(where.device.device); });
    runner_of(where.device).run(&place(command, "command"), sources, results, where.queue);
    for (std::size_t index = 0; index < places.size(); ++index)
        places[index].put(where.device.device, results[index]);
}

HostArray host_array(const void* data, knl_int64 bytes, int format, const char* name)
{
    return {data, array_bytes(data, bytes, 1, name), static_cast<Format>(format)};
}

} // namespace

void kernlight::c::run_on_arrays(knl_handle device, const std::string& command, const Extent& extent,
                                 std::vector<HostArray> inputs, std::vector<HostArray> outputs,
                                 int timeout_ms)
{
    const std::uint32_t timeout = timeout_of(timeout_ms);
    const Workplace where(device);
    const std::vector<FoundBuffer> all = buffers_of(where.device.device);
    std::vector<FoundBuffer> used;
    for (std::vector<HostArray>* list : {&inputs, &outputs}) {
        for (HostArray& array : *list) {
            const auto holder = std::ranges::find_if(all, [&](const HostBuffer& buffer) {
                const std::uint64_t start = reinterpret_cast<std::uintptr_t>(array.data) -
                                            reinterpret_cast<std::uintptr_t>(buffer.data());
                return start < buffer.byte_count() && array.bytes <= buffer.byte_count() - start;
            });
            if (holder != all.end())
                array.buffer = used.emplace_back(*holder);
        }
    }
    const auto lend = [&](std::span<const Queue> queues, const std::function<void()>& work) {
        use_buffers(used, queues, work);
    };
    runner_of(where.device).run_arrays(command, extent, inputs, outputs, {timeout, lend});
}

knl_status knl_upload_frame(knl_handle device, const void* data, knl_int64 bytes, int format, int width,
                            int height, int channels, knl_int64 row_pitch, int timeout_ms, knl_handle* frame)
{
    return guard(__func__, [&] {
        const support::Deadline deadline(timeout_of(timeout_ms));
        const ReusedHandle reused(frame, "frame", {Kind::image});
        const Workplace where(device ? device : reused.device());
        const RunImage value = reused.fitted_for_frame(where.device, desc_of(format, width, height, 1));
        value.image.upload(
            static_cast<const std::byte*>(data), array_bytes(data, bytes, 1, "data"),
            {layout_of(KNL_TYPE_NONE, channels, 0, row_pitch, 0), where.queue, deadline.left()});
        // A loop with no other wait would never hear of a kernel's failure, and could queue work without end.
        wait_for(where.handle, timeout_ms == KNL_FOREVER ? timeout_ms : static_cast<int>(deadline.left()),
                 false);
        reused.put(where.device.device, value);
    });
}

knl_status knl_run(knl_handle device, const char* command, knl_handle input, knl_handle* output)
{
    return guard(__func__, [&] {
        run_on_handles(device, command, {&input, input ? 1U : 0U}, {&place(output, "output"), 1}, "input",
                       "output");
    });
}

knl_status knl_run_many(knl_handle device, const char* command, const knl_handle* inputs,
                        knl_int64 input_count, knl_handle* outputs, knl_int64 output_count)
{
    return guard(__func__, [&] {
        run_on_handles(device, command, {inputs, list_length(inputs, input_count, "inputs")},
                       {outputs, list_length(outputs, output_count, "outputs")}, "inputs", "outputs");
    });
}

knl_status knl_run_array(knl_handle device, const char* command, int width, int height, int depth,
                         const void* input, knl_int64 input_bytes, int input_format, void* output,
                         knl_int64 output_bytes, int output_format, int timeout_ms)
{
    return guard(__func__, [&] {
        std::vector<HostArray> inputs;
        if (input_bytes != 0 || input_format != 0)
            inputs.push_back(host_array(input, input_bytes, input_format, "input"));
        run_on_arrays(device, &place(command, "command"), {width, height, depth}, std::move(inputs),
                      {host_array(output, output_bytes, output_format, "output")}, timeout_ms);
    });
}

knl_status knl_run_arrays(knl_handle device, const char* command, int width, int height, int depth,
                          const knl_uint64* addresses, knl_int64 address_count, const knl_int64* sizes,
                          knl_int64 size_count, const int* formats, knl_int64 format_count, int inputs,
                          int timeout_ms)
{
    return guard(__func__, [&] {
        const std::size_t count = list_length(addresses, address_count, "addresses");
        if (list_length(sizes, size_count, "sizes") != count ||
            list_length(formats, format_count, "formats") != count)
            refuse("'addresses', 'sizes' and 'formats' must have one element for each array");
        if (natural(inputs, "inputs") > count)
            refuse("'inputs' is " + std::to_string(inputs) + ", but there are " + std::to_string(count) +
                   " arrays");
        std::vector<HostArray> arrays;
        for (std::size_t index = 0; index < count; ++index) {
            const auto address = static_cast<std::uintptr_t>(addresses[index]);
            if (address != addresses[index])
                refuse("an address has more than 32 bits: make it from an unsigned number");
            arrays.push_back(host_array(reinterpret_cast<const void*>(address), sizes[index], formats[index],
                                        "addresses"));
        }
        run_on_arrays(device, &place(command, "command"), {width, height, depth},
                      {arrays.begin(), arrays.begin() + inputs}, {arrays.begin() + inputs, arrays.end()},
                      timeout_ms);
    });
}
