// The rows of a batch's finished files, kept beside the CSV until that is written. They outlast a program
// that is killed.
#pragma once

#include "csv_index.hpp"

#include <filesystem>
#include <map>

namespace kernlight::workflow {

/// One file's lines of a CSV.
struct CsvLines {
    std::string heading{};
    std::string rows{};
    std::set<std::string> units{};
    /// PlacedTable::plane as a line of CSV, for each plane that was measured. The journal does not keep them.
    std::set<std::string> planes{};
    /// By the name of an axis, the most planes that the file or one of its partners has along it.
    std::map<std::string, std::int64_t> lengths{};
};

class RowJournal {
public:
    struct Entry {
        std::string cell; ///< Of the column `file`.
        std::string heading;
        std::set<std::string> units;
        ByteRange rows;
    };

    /// With `resumes` it goes on from what an earlier run left, and otherwise its first entry replaces that.
    RowJournal(std::filesystem::path file, bool resumes);

    /// What the earlier run left, oldest first.
    const std::vector<Entry>& earlier() const { return earlier_; }
    Entry add(const std::string& cell, const CsvLines& lines);
    std::string read(const ByteRange& rows);
    /// Call it once the rows are in the CSV.
    void remove();

private:
    [[noreturn]] void fail(const char* verb) const;

    std::filesystem::path file_;
    std::fstream stream_;
    bool is_writing_ = false;
    std::streamoff end_ = 0; ///< Of the last whole entry.
    std::vector<Entry> earlier_;
};

} // namespace kernlight::workflow
