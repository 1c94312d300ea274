#include <kernlight/placed_table.hpp>

#include <kernlight/support/text.hpp>

#include <algorithm>
#include <cmath>

namespace kernlight {

namespace {

/// A column that has one value in all rows.
struct PlaceColumn {
    std::string name;
    double value;
};

/// A slice's number stays a number.
bool is_length(const Column& column)
{
    return column.unit != Unit::none && std::string_view(column.name) != "slice";
}

std::optional<PlaceColumn> channel_column(const InputSet& inputs, const TablePlace& place)
{
    std::vector<const InputSet::Input*> measured;
    for (const InputSet::Input& input : inputs.inputs())
        if (place.measured.empty() || std::ranges::count(place.measured, input.name) > 0)
            measured.push_back(&input);
    if (measured.empty())
        return {};

    // Beside the first, a file of one channel, such as a dark frame or a mask, has no say.
    const InputSet::Input* const first =
        std::ranges::count(measured, inputs.leader()) > 0 ? inputs.leader() : measured.front();
    std::erase_if(measured, [&](const InputSet::Input* input) {
        return input != first && input->own_planes[channel_axis].empty() &&
               !input->stack.has_axis(channel_axis);
    });
    const auto agree_on = [&](const auto& answer_of) {
        return std::ranges::all_of(
            measured, [&](const InputSet::Input* input) { return answer_of(*input) == answer_of(*first); });
    };
    const bool same_channels = agree_on([](const InputSet::Input& input) {
        return std::pair(input.stack.origin().channel, input.stack.desc().channels);
    });
    const std::string& own_choice = first->own_planes[channel_axis];
    const auto channel = static_cast<double>(first->channel_in_file(place.plane.channel));

    if (place.file) {
        const bool same_choices = agree_on([&](const InputSet::Input& input) {
            return input.own_planes[channel_axis].empty() ? own_choice : input.own_planes[channel_axis];
        });
        if (same_choices)
            return PlaceColumn{"channel", same_channels ? channel : NAN};
        return own_choice.empty() ? std::optional(PlaceColumn{first->name + "_channel", channel})
                                  : std::nullopt;
    }
    const bool is_chosen = !own_choice.empty() || !place.chosen[channel_axis].empty();
    if (same_channels && first->stack.desc().channels == inputs.axes().channels)
        return is_chosen || inputs.axes().channels > 1 ? std::optional(PlaceColumn{"channel", channel})
                                                       : std::nullopt;
    for (const InputSet::Input& input : inputs.inputs())
        if (input.stack.desc().channels > 1)
            return PlaceColumn{input.name + "_channel",
                               static_cast<double>(input.channel_in_file(place.plane.channel))};
    return {};
}

/// For one file, the columns that would tell nothing are left out.
std::vector<PlaceColumn> place_columns(const OutputInfo& info, const InputSet& inputs,
                                       const TablePlace& place)
{
    std::vector<PlaceColumn> columns;
    if (const std::optional<PlaceColumn> channel = channel_column(inputs, place))
        columns.push_back(*channel);
    const auto is_chosen = [&](StackAxis axis) {
        return !place.chosen[axis].empty() || (inputs.leader() && !inputs.leader()->own_planes[axis].empty());
    };
    if (is_chosen(z_axis) || place.each_slice)
        columns.push_back({"z", static_cast<double>(inputs.origin().z + place.plane.z)});
    if (!(info.flags & OutputInfo::over_time) &&
        (is_chosen(time_axis) || place.file || inputs.axes().time_points > 1))
        columns.push_back({"time", static_cast<double>(inputs.origin().time + place.plane.time)});
    return columns;
}

Measurements as_one_row(const std::vector<PlaceColumn>& columns)
{
    Measurements row;
    for (const PlaceColumn& column : columns) {
        support::copy_text(row.columns.emplace_back().name, column.name);
        row.values.push_back(column.value);
    }
    return row;
}

Measurements with_columns_before(const Measurements& table, const Measurements& row)
{
    Measurements wider;
    wider.columns = row.columns;
    wider.columns.insert(wider.columns.end(), table.columns.begin(), table.columns.end());
    for (std::size_t index = 0; index < table.values.size(); ++index) {
        if (index % table.columns.size() == 0)
            wider.values.insert(wider.values.end(), row.values.begin(), row.values.end());
        wider.values.push_back(table.values[index]);
    }
    return wider;
}

} // namespace

void PlacedTable::put_first(const Measurements& row)
{
    numbers = with_columns_before(numbers, row);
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

PlacedTable place_table(Measurements table, const OutputInfo& info, const InputSet& inputs,
                        const TablePlace& place)
{
    PlacedTable placed;
    if (place.file) {
        placed.text_names.emplace_back("file");
        placed.text_cells.push_back(*place.file);
    }
    if (has_lengths(table) && (place.file || inputs.has_pixel_size())) {
        placed.unit = convert_lengths(table, inputs.pixel_size(info.spacing));
        placed.text_names.emplace_back("unit");
        placed.text_cells.push_back(placed.unit);
    }
    placed.plane = as_one_row(place_columns(info, inputs, place));
    placed.numbers = with_columns_before(table, placed.plane);
    return placed;
}

} // namespace kernlight
