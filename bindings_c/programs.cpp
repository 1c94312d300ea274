// Where kernels come from: programs, built-in operations and chains.
#include "call.hpp"

#include <kernlight/imaging.hpp>

#include <algorithm>
#include <bit>

using namespace kernlight;
using namespace kernlight::c;

namespace {

CompileOptions compile_options(const char* options, int flags)
{
    const auto bits = static_cast<std::uint32_t>(flags);
    const std::uint32_t languages = bits / KNL_PROGRAM_PORTABLE;
    if (std::popcount(languages) > 1)
        refuse("'flags' names several languages: give one, or none to go by the name's ending");
    CompileOptions how;
    how.desc = {.flags = bits % KNL_PROGRAM_PORTABLE,
                .language = static_cast<Language>(std::bit_width(languages))};
    for (std::string_view rest = options ? options : ""; !rest.empty();) {
        const std::string_view line = rest.substr(0, rest.find_first_of("\r\n"));
        if (line.find(" -D") != line.npos || line.find(" -I") != line.npos)
            refuse("'" + std::string(line) + "' has several options: put each on a line of its own");
        if (!line.empty())
            how.options.emplace_back(line);
        rest.remove_prefix(std::min(rest.size(), line.size() + 1));
    }
    return how;
}

std::string_view text_of(const char* data, knl_int64 bytes, const char* name)
{
    return {bytes ? data : "", array_bytes(data, bytes, 1, name)};
}

std::string one_of(const std::vector<std::string>& texts, int index, const char* things)
{
    return texts[index_of(index, texts.size(), things)];
}

Chain chain_of(const Kernel& kernel)
{
    Chain chain(kernel);
    if (!chain)
        refuse(kernel.name() + " is not a chain");
    return chain;
}

} // namespace

knl_status knl_program_load(knl_handle device, const char* path, const char* options, int flags,
                            knl_handle* program)
{
    return make_from<FoundDevice>(__func__, device, Kind::program, program, [&](const Device& found) {
        return found.load_program(&place(path, "path"), compile_options(options, flags));
    });
}

knl_status knl_program_create(knl_handle device, const char* name, const char* source, knl_int64 bytes,
                              const char* options, int flags, knl_handle* program)
{
    return make_from<FoundDevice>(__func__, device, Kind::program, program, [&](const Device& found) {
        return found.create_program(text_of(source, bytes, "source"), name && *name ? name : "source.knl",
                                    compile_options(options, flags));
    });
}

knl_status knl_program_counts(knl_handle program, int* kernels, int* files)
{
    return guard(__func__, [&] {
        const FoundProgram found(program, "program");
        put(kernels, found.get()->kernel_count());
        put(files, found.file_names().size());
    });
}

knl_status knl_program_kernel_name(knl_handle program, int index, char* text, int capacity, int* length)
{
    return guard(__func__, [&] {
        TextResult(text, capacity, length)
            .put(one_of(FoundProgram(program, "program").kernel_names(), index, "kernels"));
    });
}

knl_status knl_program_file_name(knl_handle program, int index, char* text, int capacity, int* length)
{
    return guard(__func__, [&] {
        TextResult(text, capacity, length)
            .put(one_of(FoundProgram(program, "program").file_names(), index, "files"));
    });
}

knl_status knl_program_warnings(knl_handle program, char* text, int capacity, int* length)
{
    return guard(__func__, [&] {
        TextResult(text, capacity, length).put(FoundProgram(program, "program").warnings());
    });
}

knl_status knl_program_write_constant(knl_handle program, knl_handle queue, const char* name,
                                      knl_int64 offset, const void* data, knl_int64 bytes)
{
    return guard(__func__, [&] {
        FoundProgram(program, "program")
            .call(&IProgram::write_constant, queue_of(queue).get(), name, natural(offset, "offset"), data,
                  array_bytes(data, bytes, 1, "data"));
    });
}

knl_status knl_program_kernel(knl_handle program, const char* name, knl_handle* kernel)
{
    return make_from<FoundProgram>(__func__, program, Kind::kernel, kernel,
                                   [&](const Program& found) { return found.kernel(name ? name : ""); });
}

knl_status knl_operation_count(int* count)
{
    return guard(__func__, [&] { place(count, "count") = static_cast<int>(operations().get()->count()); });
}

knl_status knl_operation_name(int index, char* text, int capacity, int* length)
{
    return guard(__func__, [&] {
        TextResult(text, capacity, length).put(one_of(operations().names(), index, "operations"));
    });
}

knl_status knl_operation_summary(int index, char* text, int capacity, int* length)
{
    return guard(__func__, [&] {
        const Operations all = operations();
        TextResult(text, capacity, length)
            .put(all.summary(index_of(index, all.get()->count(), "operations")));
    });
}

knl_status knl_operation_create(knl_handle device, const char* name, knl_handle* kernel)
{
    return make_from<FoundDevice>(__func__, device, Kind::kernel, kernel, [&](const Device& found) {
        return operation(found, &place(name, "name"));
    });
}

knl_status knl_chain_load(knl_handle device, const char* path, knl_handle* kernel)
{
    return make_from<FoundDevice>(__func__, device, Kind::kernel, kernel, [&](const Device& found) {
        return load_chain(found, &place(path, "path"));
    });
}

knl_status knl_chain_create(knl_handle device, const char* name, const char* json, knl_int64 bytes,
                            knl_handle* kernel)
{
    return make_from<FoundDevice>(__func__, device, Kind::kernel, kernel, [&](const Device& found) {
        return operations().create_chain(found, text_of(json, bytes, "json"),
                                         name && *name ? name : "chain.json");
    });
}

knl_status knl_chain_with_defaults(knl_handle call, knl_handle* kernel)
{
    return make_from<FoundCall>(__func__, call, Kind::kernel, kernel, [](const FoundCall& found) {
        const LockedCall locked(found);
        return chain_of(found).with_defaults(locked->arguments);
    });
}

knl_status knl_chain_json(knl_handle kernel, char* text, int capacity, int* length)
{
    return guard(__func__, [&] {
        TextResult(text, capacity, length).put(chain_of(FoundKernel(kernel, "kernel")).json());
    });
}

knl_status knl_chain_save(knl_handle kernel, const char* path)
{
    return guard(__func__, [&] { chain_of(FoundKernel(kernel, "kernel")).save(&place(path, "path")); });
}

knl_status knl_chain_file_name(knl_handle kernel, int index, char* text, int capacity, int* length)
{
    return guard(__func__, [&] {
        TextResult(text, capacity, length)
            .put(chain_of(FoundKernel(kernel, "kernel"))
                     .get()
                     ->file_name(static_cast<std::uint32_t>(natural(index, "index"))));
    });
}

knl_status knl_chain_warnings(knl_handle kernel, char* text, int capacity, int* length)
{
    return guard(__func__, [&] {
        TextResult(text, capacity, length).put(chain_of(FoundKernel(kernel, "kernel")).warnings());
    });
}
