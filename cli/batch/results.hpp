// One job's outputs, from its first piece until they have their names.
#pragma once

#include "joining.hpp"
#include "piece.hpp"
#include "report.hpp"

namespace kernlight::cli {

/// An image that is written later.
struct HeldImage {
    StackDesc desc;
    std::vector<std::byte> planes;
};

/// Without `commit` it leaves nothing behind.
class JobResults {
public:
    JobResults(const Work& work, const Job& job);

    void add(const Piece& piece);
    /// Gives the job's own files their names, once all are written.
    void commit();

    /// Of a table.
    const Lines& lines(std::size_t output) const { return outputs_[output].lines; }
    /// Of state that goes on to the next job, and has a file.
    std::optional<HeldImage> take_state(std::size_t output);
    /// Whether a table is in pixels although its file has a pixel size.
    bool lost_unit() const { return lost_unit_; }
    /// Whether a TIFF has no pixel size although its input has one.
    bool lost_pixel_size() const { return lost_pixel_size_; }

private:
    struct Output {
        std::optional<StackWriter> writer;
        std::optional<JoinedImage> joined;
        std::optional<HeldImage> state;
        std::vector<JoinedTable> tables; ///< For each channel.
        Lines lines;
    };

    const std::string& new_file(std::size_t output) const;
    bool has_pixel_size(const Plan& plan) const;
    void add_image(const Piece& piece, std::size_t index);
    void add_tables(const Piece& piece, std::size_t index);
    void add_lines(Measurements table, const Part& part, std::int64_t channel, std::size_t index);

    const Work& work_;
    const Job& job_;
    std::vector<Output> outputs_;
    bool lost_unit_ = false;
    bool lost_pixel_size_ = false;
};

} // namespace kernlight::cli
