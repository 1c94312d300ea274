// Each row of the patch is sorted once. Two pixels above each other have all rows of their windows but one in
// common. Those are merged from pairs of rows, and each pair serves several pixels.
#include "median_network.hpp"

#include <span>
#include <vector>

namespace kernlight::imaging {

namespace {

/// Comparisons of numbered values, of which the first are the keys.
class SelectionNetwork {
public:
    using Values = std::vector<std::size_t>;

    explicit SelectionNetwork(std::size_t keys) : keys_(keys) {}

    Values sorted(std::span<const std::size_t> values)
    {
        if (values.size() == 1)
            return {values[0]};
        if (values.size() == 3)
            return sorted_three(values[0], values[1], values[2]);
        const Values first = sorted(values.first(values.size() / 2));
        return merged(first, sorted(values.subspan(values.size() / 2)));
    }

    /// Batcher's odd-even merge.
    Values merged(const Values& a, const Values& b)
    {
        if (a.empty() || b.empty())
            return a.empty() ? b : a;
        if (a.size() == 1 && b.size() == 1)
            return {add("min", a[0], b[0]), add("max", a[0], b[0])};
        const Values even = merged(every_other(a, 0), every_other(b, 0));
        const Values odd = merged(every_other(a, 1), every_other(b, 1));
        Values all{even[0]};
        for (std::size_t index = 0; all.size() < a.size() + b.size(); ++index) {
            if (index < odd.size() && index + 1 < even.size())
                all.insert(all.end(), {add("min", odd[index], even[index + 1]),
                                       add("max", odd[index], even[index + 1])});
            else
                all.push_back(index < odd.size() ? odd[index] : even[index + 1]);
        }
        return all;
    }

    /// The lower half of a window is some of `line` and the rest of `core`: the split with the least top.
    std::size_t middle(const Values& core, const Values& line)
    {
        const std::size_t rank = (core.size() + line.size()) / 2;
        std::size_t least = core[rank];
        for (std::size_t taken = 1; taken <= line.size(); ++taken)
            least = add("min", least, add("max", core[rank - taken], line[taken - 1]));
        return least;
    }

    /// Only what leads to the medians.
    std::string statements(const Values& medians) const
    {
        std::vector<bool> is_needed(keys_ + picks_.size());
        for (const std::size_t median : medians)
            is_needed[median] = true;
        for (std::size_t pick = picks_.size(); pick-- > 0;)
            if (is_needed[keys_ + pick])
                is_needed[picks_[pick].a] = is_needed[picks_[pick].b] = true;
        std::string text;
        for (std::size_t value = keys_; const auto& [function, a, b] : picks_) {
            if (is_needed[value])
                text += "Key " + name(value) + " = " + function + "(" + name(a) + ", " + name(b) + "); ";
            ++value;
        }
        for (std::size_t row = 0; row < medians.size(); ++row)
            text += "medians[" + std::to_string(row) + "] = " + name(medians[row]) + "; ";
        return text;
    }

private:
    struct Pick {
        const char* function;
        std::size_t a;
        std::size_t b;
    };

    /// Many GPUs take the least, the greatest or the exclusive or of three in one instruction.
    Values sorted_three(std::size_t a, std::size_t b, std::size_t c)
    {
        const auto of_all = [&](const char* function) { return add(function, add(function, a, b), c); };
        const std::size_t least = of_all("min");
        const std::size_t greatest = of_all("max");
        return {least, add("XOR", add("XOR", of_all("XOR"), least), greatest), greatest};
    }

    static Values every_other(const Values& values, std::size_t first)
    {
        Values part;
        for (std::size_t index = first; index < values.size(); index += 2)
            part.push_back(values[index]);
        return part;
    }

    std::size_t add(const char* function, std::size_t a, std::size_t b)
    {
        picks_.push_back({function, a, b});
        return keys_ + picks_.size() - 1;
    }

    std::string name(std::size_t value) const
    {
        return value < keys_ ? "keys[" + std::to_string(value) + "]" : "v" + std::to_string(value);
    }

    std::size_t keys_;
    std::vector<Pick> picks_;
};

} // namespace

std::string median_network(int side, int slices, int rows)
{
    using Values = SelectionNetwork::Values;
    const auto width = static_cast<std::size_t>(side);
    const auto depth = static_cast<std::size_t>(slices);
    const std::size_t height = static_cast<std::size_t>(rows) + width - 1;
    SelectionNetwork network(width * height * depth);
    std::vector<Values> lines;
    std::vector<Values> pairs;
    Values medians;
    for (std::size_t y = 0; y < height; ++y) {
        Values keys;
        for (std::size_t index = 0; index < width * depth; ++index)
            keys.push_back((index / width * height + y) * width + index % width);
        lines.push_back(network.sorted(keys));
        if (y > 0 && y % 2 == 0)
            pairs.push_back(network.merged(lines[y - 1], lines[y]));
        if (y < width || y % 2 == 0)
            continue;
        Values core;
        for (const Values& pair : std::span(pairs).last(width / 2))
            core = network.merged(core, pair);
        medians.push_back(network.middle(core, lines[y - width]));
        medians.push_back(network.middle(core, lines[y]));
    }
    return network.statements(medians);
}

} // namespace kernlight::imaging
