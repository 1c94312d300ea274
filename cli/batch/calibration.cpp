#include "calibration.hpp"

#include <algorithm>
#include <cmath>

namespace kernlight::cli {

namespace {

/// With 0 for a side that is not known.
using Sides = std::array<double, 3>;

Sides resized(const Step& step, const Sides& in, const Extent& from, const Extent& to)
{
    const std::int64_t lost = step.number("grid_mode") == 1 ? 0 : 1;
    const auto factor = [&](std::int64_t before, std::int64_t after) {
        return before == after ? 1
               : after == lost ? 0
                               : static_cast<double>(before - lost) / static_cast<double>(after - lost);
    };
    return {in[0] * factor(from.width, to.width), in[1] * factor(from.height, to.height),
            in[2] * factor(from.depth, to.depth)};
}

/// Sheared pixels have no size that an area could be found from.
Sides transformed(const std::vector<double>& matrix, const Sides& in)
{
    if (matrix.size() != 6)
        return {};
    const double across[] = {matrix[0] * in[0], matrix[3] * in[1]};
    const double down[] = {matrix[1] * in[0], matrix[4] * in[1]};
    const Sides out{std::hypot(across[0], across[1]), std::hypot(down[0], down[1]), in[2]};
    const bool is_square = std::abs(across[0] * down[0] + across[1] * down[1]) <= 1e-6 * out[0] * out[1];
    return is_square ? out : Sides{};
}

/// An extent has a width of 0 where it is not known.
Sides sides_after(const Step& step, const Sides& in, const Extent& from, const Extent& to, bool trust_kernels)
{
    if (!step.built_in)
        return trust_kernels || step.reach == Reach::pixel ? in : Sides{};
    if (step.keeps_places() || step.is("crop") || step.is("flip"))
        return in;
    if (step.is("transpose"))
        return {in[1], in[0], in[2]};
    if (step.is("bin"))
        return {in[0] * step.number("size"), in[1] * step.number("size_y", step.number("size")),
                in[2] * step.number("size_z")};
    if (step.is("resize") && from.width > 0 && to.width > 0)
        return resized(step, in, from, to);
    if (step.is("affine"))
        return transformed(step.numbers("matrix"), in);
    if (step.is("project"))
        return {in[step.text("axis") == "x" ? 1 : 0], in[step.text("axis") == "z" ? 1 : 2], 0};
    return {};
}

/// A slice's number stays a number.
bool is_length(const Column& column)
{
    return column.unit != Unit::none && std::string_view(column.name) != "slice";
}

} // namespace

std::map<std::string, PixelSize> pixel_sizes(const Recipe& recipe, const std::string& input,
                                             const PixelSize& size, std::map<std::string, Extent> extents,
                                             bool trust_kernels)
{
    std::map<std::string, PixelSize> sizes{{input, size}};
    for (const Step& step : recipe) {
        const auto source =
            std::ranges::find_if(step.inputs, [&](const std::string& name) { return sizes.contains(name); });
        if (source == step.inputs.end())
            continue;
        const PixelSize in = sizes[*source];
        for (const std::string& name : step.tables)
            sizes[name] = in;
        for (const std::string& name : step.images) {
            if (step.keeps_places() || step.reach == Reach::pixel)
                extents.emplace(name, extents[*source]);
            const auto [x, y, z] =
                sides_after(step, {in.x, in.y, in.z}, extents[*source], extents[name], trust_kernels);
            sizes[name] = x > 0 && y > 0 ? PixelSize{x, y, z, size.unit} : PixelSize{};
        }
    }
    return sizes;
}

bool has_lengths(const Measurements& table)
{
    return std::ranges::any_of(table.columns, is_length);
}

std::string convert_lengths(Measurements& table, const PixelSize& size)
{
    const double by_unit[] = {1, size.x, size.y, size.z, size.x * size.y, size.x * size.y * size.z};
    std::vector<double> values = table.values;
    bool is_known = size.x > 0;
    for (std::size_t index = 0; index < values.size(); ++index) {
        const Column& column = table.columns[index % table.columns.size()];
        const double factor = is_length(column) ? by_unit[static_cast<std::size_t>(column.unit)] : 1;
        // The z of a single plane is 0 in every unit.
        is_known = is_known && (factor > 0 || values[index] == 0 || std::isnan(values[index]));
        values[index] *= factor;
    }
    if (!is_known)
        return "pixel";
    table.values = std::move(values);
    // Spreadsheets take a CSV for text in the system's code page.
    return size.unit == "µm" ? "um" : size.unit;
}

} // namespace kernlight::cli
