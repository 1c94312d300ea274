#include "random_arguments.hpp"

#include <kernlight/abi/object.hpp>

#include <algorithm>
#include <cstring>

namespace kernlight::test::flat {

namespace {

constexpr int side = 4;
constexpr int image_bytes = sizeof(float) * side * side;
constexpr std::size_t array_words = 512;
constexpr char chain_json[] = R"({"version": 1,
    "parameters": [{"name": "in", "kind": "input"}, {"name": "out", "kind": "output"}, {"name": "gain", "default": 1}],
    "steps": [{"file": "kernels.knl", "kernel": "scale", "arguments": {"in": "in", "out": "out", "gain": "gain"}}]})";

bool is_open(knl_handle handle)
{
    knl_uint64 address = 0;
    if (knl_get_interface(handle, &address) == KNL_OK)
        return reinterpret_cast<IObject*>(static_cast<std::uintptr_t>(address))->release(), true;
    return knl_call_unset(handle, "gain") == KNL_OK ||
           knl_recorder_counts(handle, nullptr, nullptr, nullptr) == KNL_OK;
}

bool is_any(const std::string& name, std::initializer_list<std::string_view> names)
{
    return std::ranges::find(names, name) != names.end();
}

} // namespace

void Scene::mend()
{
    const std::scoped_lock lock(mutex_);
    // Any of these may fail, since other threads go on closing.
    const auto keep = [&](const char* name, auto function, auto... values) {
        knl_handle& handle = handles_[name];
        if (!is_open(handle))
            function(values..., &handle);
        return handle;
    };
    const knl_handle device = keep("device", knl_device_open, "", 0, 0);
    const knl_handle image = keep("image", knl_image_create, device, KNL_FORMAT_R32F, side, side, 1);
    const knl_handle source = keep("source", knl_image_create, device, KNL_FORMAT_R32F, side, side, 1);
    const knl_handle program =
        keep("program", knl_program_create, device, "kernels.knl", embedded::kernels_knl.data(),
             std::ssize(embedded::kernels_knl), "", KNL_PROGRAM_LAZY);
    const knl_handle call =
        keep("call", knl_call_create, keep("kernel", knl_program_kernel, program, "scale"));
    knl_call_set_image(call, "in", source);
    knl_call_set_image(call, "out", image);
    knl_call_set_extent(call, 0, 0, 0);
    knl_call_set_groups(call, 0, 0, 0, 0, 0, 0, 0);
    const std::string chain_name = folder_ + "/chain.json";
    keep("chain call", knl_call_create,
         keep("chain", knl_chain_create, device, chain_name.c_str(), chain_json, std::ssize(chain_json) - 1));
    const knl_handle measuring =
        keep("measuring", knl_call_create, keep("statistics", knl_operation_create, device, "statistics"));
    knl_call_set_image(measuring, "src", image);
    knl_call_set_table(measuring, "result", keep("table", knl_table_create, device));
    knl_call_launch(measuring, 0);
    keep("queue", knl_queue_create, device);
    keep("event", knl_event_create, device);
    keep("sequence", knl_sequence_create, device);
    if (!is_open(handles_["camera"])) {
        const knl_handle camera = keep("camera", knl_camera_open, device, "simulated", 2, 0);
        knl_camera_set_number(camera, "Width", 2 * side);
        knl_camera_set_number(camera, "Height", side);
        knl_camera_set_number(camera, "AcquisitionFrameRateEnable", 0);
    }
    const std::string recording = folder_ + "/" + std::to_string(++recordings_) + ".npy";
    keep("recorder", knl_recorder_create, device, recording.c_str(), KNL_FORMAT_R32F, side, side, 2, 0);
}

knl_handle Scene::get(const std::string& name)
{
    const std::scoped_lock lock(mutex_);
    return handles_[name];
}

void Scene::offer(const std::string& name, knl_handle handle)
{
    knl_handle replaced = 0;
    {
        const std::scoped_lock lock(mutex_);
        replaced = std::exchange(handles_[name], handle);
    }
    knl_close(replaced);
}

void Draw::begin(const std::string& function)
{
    function_ = function;
    hostile_ = one_in(2);
    text_bytes_ = 0;
    texts_.clear();
    arrays_.clear();
    if (one_in(16))
        scene_.mend();
    if (const knl_handle device = scene_.get("device"); device != buffer_device_ || !is_open(buffer_))
        knl_buffer_create(buffer_device_ = device, image_bytes, &buffer_);
}

void Draw::end(knl_status status)
{
    for (const auto& [name, words] : arrays_) {
        if (status != KNL_OK)
            continue;
        if (function_ == "knl_get_interface")
            reinterpret_cast<IObject*>(static_cast<std::uintptr_t>(words[0]))->release();
        else if (is_any(name, {"image", "call", "table", "queue", "event", "sequence", "program", "recorder",
                               "stack"}) &&
                 one_in(2))
            scene_.offer(name, words[0]);
        else if (is_any(name,
                        {"device", "image", "view", "buffer", "kernel", "call", "table", "queue", "event",
                         "sequence", "program", "recorder", "stack", "frame", "output", "camera"}))
            knl_close(words[0]);
    }
}

knl_handle Draw::handle(const std::string& name)
{
    const auto any = [&] {
        return scene_.get(one_of({"device", "image", "source", "program", "kernel", "call", "table", "queue",
                                  "event", "sequence", "recorder", "camera"}));
    };
    if (name == "address") // CUDA cannot check a pointer either.
        return 0;
    if (goes_wrong())
        return one_of<knl_handle>({0, 1, ~knl_handle{0}, any(), any(), any() - (1 << 20), any() >> 1});
    if (name == "input")
        return scene_.get("source");
    if (name == "buffer")
        return buffer_;
    if (name == "handle")
        return any();
    if (function_.starts_with("knl_chain") && name != "device")
        return scene_.get(name == "call" ? "chain call" : "chain");
    if (function_ == "knl_call_set_table" && name == "call")
        return scene_.get("measuring");
    if (name == "queue" && one_in(2))
        return 0;
    return scene_.get(is_any(name, {"start", "finish"})                   ? "event"
                      : is_any(name, {"other", "current", "replacement"}) ? one_of({"image", "source"})
                                                                          : name);
}

knl_int64 Draw::number(const std::string& name)
{
    if (name.starts_with("input_") || name.starts_with("output_"))
        return number(name.substr(name.find('_') + 1));
    if (function_ == "knl_stack_create" && is_any(name, {"channels", "time_points"}) && !goes_wrong())
        return 1;
    if (name == "bytes" && text_bytes_)
        return goes_wrong() ? one_of<knl_int64>({-1, 0, text_bytes_ / 2}) : text_bytes_;
    if (name == "bytes" || name == "capacity" || name.ends_with("count")) {
        const knl_int64 right = name == "capacity"            ? 4096
                                : name == "bytes"             ? image_bytes
                                : name == "matrix_count"      ? 6
                                : function_.ends_with("fill") ? 1
                                                              : side * side;
        return goes_wrong() ? one_of<knl_int64>({INT64_MIN, -1, 0, 1, 15, 17, 256}) : right;
    }
    if (name == "format") // Each further format would be compiled for.
        return goes_wrong() ? one_of({-1, 0, 14, KNL_FORMAT_R16, KNL_FORMAT_RGBA8}) : KNL_FORMAT_R32F;
    if (is_any(name, {"width", "height", "depth"}))
        return goes_wrong() ? one_of({INT32_MIN, -1, 0, 1, 2}) : name == "depth" ? 1 : side;
    if (name == "parent_window") // No window may open on the user's screen.
        return one_of({-1, 1});
    if (name == "timeout_ms")
        return goes_wrong() ? one_of({-2, 0, 1}) : KNL_FOREVER;
    if (goes_wrong())
        return one_of<knl_int64>({INT64_MIN, INT64_MAX, INT32_MIN, INT32_MAX, -1, 1, 2, 3, 100});
    if (name == "buffers")
        return 2;
    if (name == "what")
        return function_.ends_with("number") ? KNL_DEVICE_MEMORY : 1;
    return function_ == "knl_call_set_typed" ? KNL_TYPE_F32 : 0;
}

const char* Draw::text(const std::string& name)
{
    std::string value;
    if (function_ == "knl_camera_open")
        value = goes_wrong() ? one_of({"", "simulated:1", "\xFF\xFE"}) : "simulated";
    else if (name == "source" || name == "json")
        text_bytes_ = std::ssize(value = name == "json" ? chain_json : embedded::kernels_knl);
    else if (function_ == "knl_recorder_create")
        value = scene_.folder() + "/made " + std::to_string(random_() % 1000) + (goes_wrong() ? "" : ".npy");
    else if (name == "path" && (function_.starts_with("knl_image") || function_.starts_with("knl_stack")))
        value = scene_.folder() + (goes_wrong() ? "/kernels.knl" : "/image.npy");
    else if (name == "path")
        value = scene_.folder() + one_of({function_.starts_with("knl_chain") ? "/chain.json" : "/kernels.knl",
                                          "/absent/absent"});
    else if (goes_wrong())
        value = one_of({"", "0", "99999999999", "\xFF\xFE", "gain", "no such thing"});
    else if (name == "parameter")
        value = function_ == "knl_call_set_table" ? "result" : one_of({"in", "out", "gain", "3"});
    else if (name == "command")
        value = '"' + scene_.folder() + "/kernels.knl:scale\" gain=" + std::to_string(random_() % 100);
    else if (name == "feature")
        value = one_of({"Gain", "OffsetX"});
    else if (name == "column")
        value = "mean";
    else if (function_ == "knl_chain_create")
        value = scene_.folder() + "/made.json";
    else if (name == "name")
        value = function_ == "knl_operation_create" ? "gaussian"
                : function_ == "knl_parameter_find" ? "gain"
                                                    : "scale";
    return goes_wrong() && one_in(2) ? nullptr : texts_.emplace_back(value).c_str();
}

void* Draw::pointer(const std::string& name)
{
    if (goes_wrong() && one_in(2))
        return nullptr;
    if (name == "instance")
        return &instance_;
    return arrays_.emplace_back(name, array_words).second.data();
}

} // namespace kernlight::test::flat
