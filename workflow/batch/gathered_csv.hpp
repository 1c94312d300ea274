// One CSV for the tables of many files. It replaces only the rows that this run measures again.
#pragma once

#include "done_record.hpp"
#include "file_lock.hpp"
#include "jobs.hpp"
#include "row_journal.hpp"

namespace kernlight::workflow {

/// Refuses to replace a CSV of many files' rows by the table of one file.
void refuse_replacing_gathered_rows(const std::string& path, DoneRecord& record);

class GatheredCsv {
public:
    /// The rows that the CSV has now are kept, unless their file is measured again. It is refused if they
    /// cannot be told apart by file, or if, without `skip_done`, some are of a file that is not in `jobs`.
    /// ExistingOutputs::replaced keeps none. `output` is the table's parameter.
    GatheredCsv(std::string path, std::string output, const std::vector<Job>& jobs,
                const BatchOptions& options, DoneRecord& record);

    /// Whether it has the rows that this job would give.
    bool has_rows_of(const Job& job);
    /// Takes the rows of a job that is finished. Refuses if its old rows have other columns or planes.
    void add(const Job& job, const CsvLines& lines);

    /// Whether this run is to renew all the rows that the file has now.
    bool replaces_a_file() const { return !resumes_ && !stamp_.empty(); }

    struct Summary {
        std::set<std::string> units;
        std::size_t other_files = 0;              ///< That have rows, and are not among the jobs.
        std::vector<std::string> missing_files{}; ///< Those of them that no longer exist.
        std::size_t stale_files = 0; ///< Jobs that did not finish, and keep the rows of an earlier run.
    };
    /// Writes the CSV, unless there is not even a heading. Call it once.
    Summary commit();

private:
    struct FileRows {
        std::string cell;
        std::set<std::string> units;
        std::vector<ByteRange> in_csv{};
        std::optional<ByteRange> in_journal{}; ///< In place of `in_csv`.
        bool is_current = false;               ///< This run made them, or would make the same.

        void replace_by(const RowJournal::Entry& entry);
    };

    void take_earlier_rows();
    FileRows& rows_for(const std::string& file);
    std::string file_behind(const std::string& cell);
    std::string text_of(const FileRows& rows);
    void refuse_dropping_planes(const FileRows& old_rows, const CsvLines& lines);
    Fingerprint fingerprint_of(const Job& job, const std::string& rows) const;
    [[noreturn]] void refuse_csv(const std::string& text) const;

    const std::string path_;
    const std::string output_;
    const std::vector<Job>& jobs_;
    const bool resumes_;
    DoneRecord& record_;
    const std::filesystem::path folder_;
    const FileLock lock_;
    const std::string stamp_; ///< Of the CSV, when it was read.
    CsvIndex old_;
    RowJournal journal_;
    std::string heading_;
    std::map<std::string, FileRows> rows_; ///< By the resolved path of their file.
    std::vector<std::string> order_;       ///< The keys of `rows_`, as they came.
};

} // namespace kernlight::workflow
