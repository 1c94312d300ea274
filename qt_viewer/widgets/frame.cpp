#include <kernlight/qt/frame.hpp>

#include <algorithm>

namespace kernlight {

Format Frame::format() const
{
    return images.empty() ? Format::none : images.front().format();
}

Extent Frame::extent() const
{
    return images.empty() ? Extent() : images.front().extent();
}

int Frame::channels() const
{
    return static_cast<int>(images.size() * std::min(traits(format()).channels, 3U));
}

std::vector<SliceRange> Frame::changedSince(quint64 earlierNumber) const
{
    if (number <= earlierNumber)
        return {};
    const qint64 depth = extent().depth;
    if (!sliceNumbers)
        return {{0, depth}};
    std::vector<SliceRange> ranges;
    for (qint64 z = 0; z < depth; ++z) {
        if ((*sliceNumbers)[static_cast<std::size_t>(z)] <= earlierNumber)
            continue;
        if (ranges.empty() || ranges.back().first + ranges.back().count < z)
            ranges.push_back({z, 0});
        ++ranges.back().count;
    }
    return ranges;
}

} // namespace kernlight
