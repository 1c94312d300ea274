// A table as users get it: its lengths in physical units, after columns that say where it was measured.
// docs/batches.md lists the columns. Every function may be called from any thread.
#pragma once

#include <kernlight/input_set.hpp>

namespace kernlight {

/// Whether any column is a length, an area or a volume.
bool has_lengths(const Measurements& table);
/// Converts every length, area and volume, or none if one of them cannot be. Gives the unit, or "pixel".
std::string convert_lengths(Measurements& table, const PixelSize& size);

/// Where a table was measured.
struct TablePlace {
    /// Counted along the axes of the InputSet. Its z is that of the first slice that the launch got.
    PlaneIndex plane{};
    bool each_slice = false; ///< The slices are measured one by one, so the table needs a column z.
    /// The inputs whose values the table may tell of. None stands for all.
    std::vector<std::string> measured{};
    /// In a batch, the file. The columns then depend only on the arguments, so that all files have the same.
    std::optional<std::string> file{};
    PlaneChoice chosen{}; ///< ReadOptions::planes. An axis with a choice gets its column.
};

struct PlacedTable {
    std::vector<std::string> text_names{}; ///< The first columns, which hold text: file and unit, if needed.
    std::vector<std::string> text_cells{}; ///< Their cells, which are the same in every row.
    Measurements numbers{}; ///< The columns channel, z and time, if needed, then the table's own.
    Measurements plane{};   ///< Only those first columns, as one row, even if `numbers` has no rows.
    std::string unit{};     ///< The cell of the column unit; empty without that column.

    /// Puts the columns of `row` before the numbers, with its values in every row.
    void put_first(const Measurements& row);
    std::string heading() const { return csv_heading(numbers, text_names); }
    std::string rows() const { return csv_rows(numbers, text_cells); }
};

/// `info` is the table's entry in the description of the launch that measured `inputs`.
///
/// The column `channel` is there only if the measured inputs agree on it. If they do not, and one of them
/// runs through several channels, a column with that input's name, such as `frame_channel`, tells the rows
/// apart.
PlacedTable place_table(Measurements table, const OutputInfo& info, const InputSet& inputs,
                        const TablePlace& place = {});

} // namespace kernlight
