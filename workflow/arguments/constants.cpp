#include <kernlight/invocation.hpp>

#include "values.hpp"

#include <kernlight/image_files.hpp>
#include <kernlight/imaging.hpp>
#include <kernlight/support/boundary.hpp>
#include <kernlight/support/text.hpp>
#include <kernlight/support/variable_types.hpp>

namespace kernlight {

namespace {

/// Refuses numbers of another type than a variable's, whose bytes would mean other numbers there.
void check_constant_type(const Assignment& constant, Type own, Type given)
{
    const bool are_bytes = traits(own).bytes == 1 && traits(given).bytes == 1; // `char` is either.
    if (own != Type::none && given != own && !are_bytes)
        support::refuse("the variable " + support::in_quotes(constant.name) + " holds " + traits(own).name +
                        ", but " + support::in_quotes(constant.value) + " has " + traits(given).name +
                        ": give numbers without a type, or a file of " + traits(own).name);
}

std::vector<std::byte> constant_from_file(const Assignment& constant, Type own)
{
    HostImage image;
    try {
        image = read_image(constant.value);
    } catch (const Error& error) {
        throw Error(error.code(), "the variable " + support::in_quotes(constant.name) +
                                      " needs numbers or an image file: " + error.what());
    }
    check_constant_type(constant, own, traits(image.format).type);
    return std::move(image.pixels);
}

std::vector<std::byte> constant_from_numbers(const Assignment& constant, Type own)
{
    for (const std::string_view field : workflow::split(constant.value, ','))
        if (const Type given = workflow::type_before_colon(field); given != Type::none)
            check_constant_type(constant, own, given);
    try {
        return workflow::parse_fields(constant.value, own);
    } catch (const Error& error) {
        const std::string name = support::in_quotes(constant.name);
        if (own == Type::none && !workflow::starts_with_type(constant.value))
            support::refuse("no variable of plain numbers is named " + name +
                            ": check the name and its namespace. A struct, or a variable in PTX, " +
                            error.what());
        support::refuse("the variable " + name + " " + error.what());
    }
}

} // namespace

void write_constant(FoundKernel& found, const Assignment& constant)
{
    if (!found.program)
        support::refuse(found.kernel.name() +
                        (Chain(found.kernel) ? " is a chain" : " is a built-in operation") +
                        ", so it has no variable to write");
    const auto types = query<support::IVariableTypes>(found.program.get());
    const Type own = types ? types->type_of(constant.name.c_str()) : Type::none;
    if (workflow::starts_with_type(constant.value) ||
        constant.value.find_first_not_of("0123456789+-.,eE") == std::string::npos)
        return found.program.write_constant(constant.name, constant_from_numbers(constant, own));
    found.program.write_constant(constant.name, constant_from_file(constant, own));
    found.files.push_back(constant.value);
}

} // namespace kernlight
