// One CSV for the tables of many files.
#pragma once

#include "jobs.hpp"

#include <kernlight/image_files.hpp>

#include <fstream>
#include <map>
#include <optional>
#include <set>

namespace kernlight::cli {

/// A file's lines of a CSV.
struct Lines {
    std::string heading;
    std::string rows;
    std::set<std::string> units;
};

/// Its first column is `file`.
class Report {
public:
    /// With `resumes`, the rows that the file has now can be kept.
    Report(std::string path, bool resumes);

    /// Whether rows of that file can be kept, and are no older than `inputs`.
    bool has(const std::string& file, const std::vector<std::string>& inputs) const;
    void keep(const std::string& file);
    /// The rows of files that none of the jobs has. Gives how many such files there are. Call it last.
    std::size_t keep_others(const std::vector<Job>& jobs);
    void add(const Lines& lines);
    /// Whether a commit would replace a file without having kept its rows.
    bool replaces() const { return replaces_; }
    /// Does nothing if there are no lines. Gives the units of the rows.
    std::set<std::string> commit();

private:
    struct Place {
        std::streamoff start = 0;
        std::streamoff end = 0;
        std::set<std::string> units;
    };

    void find_old_rows();
    void copy_old(const Place& place);

    std::string path_;
    bool replaces_ = false;
    std::ifstream old_;
    std::string old_heading_;
    std::map<std::string, Place> old_rows_; ///< By their first cell, as it is written.
    PendingFile file_;
    Lines written_; ///< Without the rows.
};

} // namespace kernlight::cli
