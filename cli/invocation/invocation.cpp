#include <kernlight/invocation.hpp>

#include "values.hpp"

#include <kernlight/image_files.hpp>
#include <kernlight/support/boundary.hpp>
#include <kernlight/support/numbers.hpp>
#include <kernlight/support/text.hpp>

#include <algorithm>

namespace kernlight {

namespace {

[[noreturn]] void refuse(const Kernel& kernel, const std::string& parameter, const std::string& text)
{
    support::refuse(kernel.name() + ": " + support::in_quotes(parameter) + " " + text);
}

} // namespace

/// A parameter, and what its Argument borrows from.
struct Invocation::Slot {
    Parameter parameter;
    std::optional<std::string> text{};
    std::vector<std::byte> numbers{};
    Image image{};
    Table table{};

    bool is_object() const
    {
        return parameter.kind == ParameterKind::image || parameter.kind == ParameterKind::table;
    }
    bool is_input() const
    {
        return parameter.kind == ParameterKind::image && parameter.direction == Direction::in;
    }
    bool is_output() const
    {
        return is_object() && parameter.direction != Direction::in &&
               (text || !(parameter.flags & ParameterInfo::optional));
    }
    bool is_output_image() const { return is_output() && parameter.kind == ParameterKind::image; }

    Argument argument() const
    {
        if (is_object())
            return image ? to_argument(image) : table ? to_argument(table) : Argument();
        if (numbers.empty())
            return text ? to_argument(*text) : Argument();
        Argument array;
        array.kind = ArgumentKind::array;
        array.type = parameter.type;
        array.count = numbers.size() / traits(parameter.type).bytes;
        array.data = numbers.data();
        return parameter.kind == ParameterKind::array ? array : support::element_of(array, 0);
    }
};

Invocation::Invocation(Kernel kernel, const std::vector<std::string>& assignments, OutputOverrides overrides)
    : kernel_(std::move(kernel)), overrides_(overrides)
{
    for (const Parameter& parameter : kernel_.parameters())
        slots_.push_back({parameter});
    for (const std::string& text : assignments) {
        const auto [name, value] = parse_assignment(text);
        if (slots_[kernel_.find_parameter(name)].text)
            refuse(kernel_, name, "was given twice");
        set(name, value);
    }
    if ((overrides.size || overrides.format) && std::ranges::none_of(slots_, &Slot::is_output_image))
        support::refuse(kernel_.name() + " writes no image, so it takes no size or format");
}

Invocation::Invocation(Invocation&&) noexcept = default;
Invocation& Invocation::operator=(Invocation&&) noexcept = default;
Invocation::~Invocation() = default;

void Invocation::set(const std::string& name, const std::string& value)
{
    Slot& slot = slots_[kernel_.find_parameter(name)];
    if (slot.is_object() && value.empty())
        refuse(kernel_, name, "needs a file name after the '='");
    if (slot.parameter.kind == ParameterKind::scalar || slot.parameter.kind == ParameterKind::array) {
        try {
            slot.numbers = cli::parse_numbers(slot.parameter, value);
        } catch (const Error& error) {
            refuse(kernel_, name, error.what());
        }
    }
    if (slot.is_input())
        slot.image = {};
    slot.text = value;
    prepared_ = false;
}

bool Invocation::has_input() const
{
    return std::ranges::any_of(slots_, &Slot::is_input);
}

void Invocation::set_first_input(const Image& image)
{
    const auto slot = std::ranges::find_if(slots_, &Slot::is_input);
    if (slot == slots_.end())
        support::refuse(kernel_.name() + " reads no image, but one was given");
    if (slot->text)
        refuse(kernel_, slot->parameter.name, "was given twice: it is the first input");
    slot->image = image;
    prepared_ = false;
}

Arguments Invocation::arguments(bool with_outputs) const
{
    Arguments list;
    for (const Slot& slot : slots_)
        list.push_back(with_outputs || !slot.is_output() ? slot.argument() : Argument());
    return list;
}

ImageDesc Invocation::describe(const Slot& output) const
{
    // Without an input, the kernel has only the launch's extent to go by.
    const Kernel sized = overrides_.size && !has_input() ? kernel_.over(*overrides_.size) : kernel_;
    const ImageDesc own = sized.describe_output(output.parameter.name, arguments(false));
    return {.format = overrides_.format.value_or(own.format), .extent = overrides_.size.value_or(own.extent)};
}

void Invocation::prepare()
{
    const Device device = device_of(kernel_);
    for (Slot& slot : slots_)
        if (slot.is_input() && slot.text && !slot.image)
            slot.image = to_device(device, read_image(*slot.text));
    for (Slot& slot : slots_) {
        if (slot.is_output_image()) {
            const ImageDesc desc = describe(slot);
            if (!slot.image || slot.image.format() != desc.format || slot.image.extent() != desc.extent)
                slot.image = device.create_image(desc);
        } else if (slot.is_output() && !slot.table) {
            slot.table = device.create_table();
        }
    }
    kernel_.prepare(arguments(true));
    prepared_ = true;
}

void Invocation::launch()
{
    if (!prepared_)
        prepare();
    kernel_(arguments(true));
}

std::vector<std::string> Invocation::input_files() const
{
    std::vector<std::string> files;
    for (const Slot& slot : slots_)
        if (slot.is_input() && slot.text)
            files.push_back(*slot.text);
    return files;
}

std::vector<Invocation::Output> Invocation::outputs() const
{
    std::vector<Output> list;
    for (const Slot& slot : slots_)
        if (slot.is_output())
            list.push_back(
                {slot.parameter.name, slot.parameter.kind, slot.text.value_or(""), slot.image, slot.table});
    return list;
}

Image Invocation::first_output() const
{
    const auto slot = std::ranges::find_if(slots_, &Slot::is_output_image);
    return slot == slots_.end() ? Image() : slot->image;
}

} // namespace kernlight
