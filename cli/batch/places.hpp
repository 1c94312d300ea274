// The columns that say where in a file a table was measured.
#pragma once

#include <kernlight/chosen_stack.hpp>
#include <kernlight/support/text.hpp>

namespace kernlight::cli {

using Places = std::vector<std::pair<StackAxis, std::int64_t>>;

/// They stand before the others, and have the same values in every row.
inline Measurements with_places(const Measurements& table, const Places& places)
{
    Measurements wider;
    for (const auto& [axis, number] : places)
        support::copy_text(wider.columns.emplace_back().name, stack_axis_names[axis]);
    wider.columns.insert(wider.columns.end(), table.columns.begin(), table.columns.end());
    for (std::size_t index = 0; index < table.values.size(); ++index) {
        if (index % table.columns.size() == 0)
            for (const auto& [axis, number] : places)
                wider.values.push_back(static_cast<double>(number));
        wider.values.push_back(table.values[index]);
    }
    return wider;
}

} // namespace kernlight::cli
