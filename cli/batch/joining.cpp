#include "joining.hpp"

#include <kernlight/support/boundary.hpp>
#include <kernlight/support/numbers.hpp>

#include <algorithm>

namespace kernlight::cli {

namespace {

template <class T>
T number_at(std::span<const std::byte> bytes, std::size_t offset)
{
    T value{};
    std::memcpy(&value, &bytes[offset], sizeof value);
    return value;
}

template <class T, class Combine>
void combine_into(std::vector<std::byte>& whole, std::span<const std::byte> part, Combine combine)
{
    for (std::size_t offset = 0; offset < whole.size(); offset += sizeof(T)) {
        const T value = combine(number_at<T>(whole, offset), number_at<T>(part, offset));
        std::memcpy(&whole[offset], &value, sizeof value);
    }
}

/// In the order of the operation's table.
enum StatisticsColumn : std::uint8_t {
    least,
    greatest,
    mean,
    deviation,
    centroid_x,
    centroid_y,
    centroid_z,
    count
};

} // namespace

void JoinedImage::add(std::span<const std::byte> planes, std::int64_t slices)
{
    const auto channels = static_cast<std::size_t>(whole_.channels);
    if (join_ == Join::rows) {
        const auto plane = static_cast<std::size_t>(whole_.plane_bytes());
        const std::size_t part = planes.size() / channels;
        const auto done = static_cast<std::size_t>(slices_) * (part / static_cast<std::size_t>(slices));
        bytes_.resize(plane * channels);
        for (std::size_t channel = 0; channel < channels; ++channel)
            std::memcpy(&bytes_[channel * plane + done], &planes[channel * part], part);
    } else if (slices_ == 0 || join_ == Join::last) {
        bytes_.assign(planes.begin(), planes.end());
    } else if (join_ == Join::sum || join_ == Join::mean) {
        combine_into<double>(bytes_, planes, std::plus());
    } else {
        support::with_type(traits(whole_.format).type, [&]<class T>(T) {
            combine_into<T>(bytes_, planes, [upwards = join_ == Join::greatest](T old, T next) {
                return std::isnan(next) || (upwards ? next > old : next < old) ? next : old;
            });
        });
    }
    slices_ += slices;
}

std::vector<std::byte> JoinedImage::take()
{
    const auto slices = static_cast<double>(std::exchange(slices_, 0));
    if (join_ != Join::sum && join_ != Join::mean)
        return std::exchange(bytes_, {});
    return support::with_type(traits(whole_.format).type, [&]<class T>(T) {
        std::vector<std::byte> result(bytes_.size() / sizeof(double) * sizeof(T));
        for (std::size_t index = 0; index < result.size() / sizeof(T); ++index) {
            const auto sum = number_at<double>(bytes_, index * sizeof(double));
            const T value = support::stored_as<T>(join_ == Join::mean ? sum / slices : sum);
            std::memcpy(&result[index * sizeof(T)], &value, sizeof value);
        }
        return result;
    });
}

void JoinedTable::add(Join join, Measurements part, std::int64_t first)
{
    const std::size_t columns = part.columns.size();
    for (std::size_t index = 0; join != Join::last && index < part.values.size(); ++index)
        if (part.columns[index % columns].unit == Unit::z)
            part.values[index] += static_cast<double>(first);

    if (join == Join::statistics) {
        add_statistics(part);
    } else if (table_.columns.empty() || join == Join::last) {
        table_ = std::move(part);
    } else if (join == Join::slices) {
        table_.values.insert(table_.values.end(), part.values.begin(), part.values.end());
    } else {
        for (std::size_t counts = columns - 1; counts < part.values.size(); counts += columns)
            table_.values[counts] += part.values[counts];
    }
}

/// Until `take`, the mean is a sum, the deviation a sum of squares about the mean, and centroids are moments.
void JoinedTable::add_statistics(const Measurements& part)
{
    const std::vector<double>& next = part.values;
    if (table_.columns.empty())
        table_ = {part.columns, {NAN, NAN, 0, 0, 0, 0, 0, 0}};
    has_sums_ = true;
    if (next[count] == 0)
        return;
    std::vector<double>& all = table_.values;
    const double sum = next[mean] * next[count];
    const double apart = all[count] == 0 ? 0 : next[mean] - all[mean] / all[count];
    all[least] = std::fmin(all[least], next[least]);
    all[greatest] = std::fmax(all[greatest], next[greatest]);
    all[deviation] += next[deviation] * next[deviation] * next[count] +
                      apart * apart * all[count] * next[count] / (all[count] + next[count]);
    all[mean] += sum;
    all[count] += next[count];
    for (const StatisticsColumn column : {centroid_x, centroid_y, centroid_z})
        all[column] += sum == 0 ? 0 : next[column] * sum;
    lost_centroid_ = lost_centroid_ || (sum == 0 && next[least] != 0);
}

Measurements JoinedTable::take()
{
    if (has_sums_) {
        std::vector<double>& all = table_.values;
        if (lost_centroid_ && all[mean] != 0)
            support::refuse(
                "statistics: the values of some slices cancel out, so that the centroid cannot be "
                "found slab by slab: give a --memory that holds the whole stack");
        for (const StatisticsColumn column : {centroid_x, centroid_y, centroid_z})
            all[column] /= all[mean];
        all[mean] /= all[count];
        all[deviation] = std::sqrt(all[deviation] / all[count]);
    }
    return std::exchange(*this, {}).table_;
}

} // namespace kernlight::cli
