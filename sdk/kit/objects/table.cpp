#include "objects/table.hpp"

#include <algorithm>

namespace kernlight::kit {

using namespace support;

namespace {

class Table final : public Child<Table, ITable> {
public:
    using Child::Child;

    Result KERNLIGHT_CALL get_device(IDevice** out) noexcept override
    {
        return give(out, [&] { return Ref<IDevice>(&device()); });
    }

    Result KERNLIGHT_CALL get_shape(std::uint32_t* columns, std::uint64_t* rows) noexcept override
    {
        return guard([&] {
            const std::scoped_lock lock(mutex_);
            required(columns, "the place for the columns") = static_cast<std::uint32_t>(columns_.size());
            required(rows, "the place for the rows") = rows_;
        });
    }

    Result KERNLIGHT_CALL get_column(std::uint32_t index, Column* column) noexcept override
    {
        return guard([&] {
            const std::scoped_lock lock(mutex_);
            if (index >= columns_.size())
                refuse("the table has " + std::to_string(columns_.size()) + " columns, so none at index " +
                       std::to_string(index));
            required(column, "the place for the column") = columns_[index];
        });
    }

    Result KERNLIGHT_CALL read(IQueue* queue, std::uint64_t first_row, std::uint64_t rows, double* values,
                               std::uint64_t count, std::uint32_t timeout_ms) noexcept override
    {
        return guard([&] {
            std::unique_lock lock(mutex_);
            if (first_row > rows_ || rows > rows_ - first_row)
                refuse("cannot read " + std::to_string(rows) + " from row " + std::to_string(first_row) +
                       " on: rows count from 0, and the table has " + std::to_string(rows_));
            if (count != rows * columns_.size())
                refuse("the rows asked for need an array of exactly " +
                       std::to_string(rows * columns_.size()) + " values, but it has room for " +
                       std::to_string(count));
            const Region region{
                {0, static_cast<std::int64_t>(first_row), 0},
                {static_cast<std::int64_t>(columns_.size()), static_cast<std::int64_t>(rows), 1}};
            const Ref<IImage> cells = cells_;
            lock.unlock();
            check(rows ? cells->download(queue, &region, values, count * sizeof(double), nullptr, timeout_ms)
                       : device().queue(queue).wait(timeout_ms),
                  this);
        });
    }

    Result KERNLIGHT_CALL define(const Column* columns, std::uint32_t column_count, std::uint64_t rows,
                                 IImage** cells) noexcept override
    {
        return give(cells, [&] {
            const std::span<const Column> given(&required(columns, "the list of columns"), column_count);
            if (given.empty())
                refuse("a table needs at least one column");
            const std::scoped_lock lock(mutex_);
            if (rows != rows_ || column_count != columns_.size()) {
                const auto height = static_cast<std::int64_t>(std::min<std::uint64_t>(rows, max_extent + 1));
                const ImageDesc desc{.format = Format::r64f, .extent = {column_count, height, 1}};
                Ref<IImage> fresh;
                if (rows > 0)
                    check(device().create_image(&desc, fresh.put()), this);
                columns_.resize(column_count);
                cells_ = fresh;
                rows_ = rows;
            }
            std::ranges::copy(given, columns_.begin());
            for (Column& column : columns_)
                std::span(column.name).back() = '\0';
            return cells_;
        });
    }

    Ref<IImage> cells()
    {
        const std::scoped_lock lock(mutex_);
        return cells_;
    }

private:
    std::mutex mutex_;
    std::vector<Column> columns_;
    std::uint64_t rows_ = 0;
    Ref<IImage> cells_;
};

} // namespace

Ref<IImage> pixels_of(IObject* object)
{
    Table* const table = own<Table>(object);
    return table ? table->cells() : query<IImage>(object);
}

Ref<ITable> make_table(Device& device)
{
    return Ref<ITable>::adopt(new Table(device));
}

} // namespace kernlight::kit
