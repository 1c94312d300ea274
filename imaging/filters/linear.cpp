// gaussian, box, convolve and sobel.
#include "filter.hpp"
#include "filters.hpp"

#include "embedded/linear_knl.hpp"

#include <kernlight/support/text.hpp>

#include <algorithm>
#include <cfloat>
#include <numeric>

namespace kernlight::imaging {

namespace {

using namespace support;
using Kind = Tuned::Kind;

/// The weights along one axis: a Gaussian's, or with a sigma of 0 equal ones.
struct Bell {
    int size = 1;
    float sigma = 0;

    /// Cut as SciPy cuts it.
    static Bell gaussian(double sigma)
    {
        return {2 * static_cast<int>(std::floor(4 * sigma + 0.5)) + 1, static_cast<float>(sigma)};
    }
    Reach reach() const { return Reach::of(size); }

    /// As bell_weights in linear.knl.
    void write(float* weights) const
    {
        for (int index = 0, middle = size / 2; index < size; ++index) {
            const double steps = sigma == 0 ? 0 : (index - middle) / double{sigma};
            weights[index] = static_cast<float>(std::exp(-steps * steps / 2));
        }
        const double total = std::accumulate(weights, weights + size, 0.0);
        for (float& weight : std::span(weights, size))
            weight = static_cast<float>(weight / total);
    }
};

class Linear : public Filter {
protected:
    using Filter::Filter;

    const Kernel& kernel(std::string_view name, Values values)
    {
        return portable({embedded::linear_knl, "linear.knl"}, name, values);
    }
    static Type real_type(Values values) { return values == Values::wide ? Type::f64 : Type::f32; }

    /// In as few passes as there are kernels for.
    void blur(const Steps& steps, Operand from, const Operand& to, Bell within, Bell across)
    {
        const Extent extent = from.extent;
        const std::array bells{extent.width > 1 ? within : Bell{}, extent.height > 1 ? within : Bell{},
                               extent.depth > 1 ? across : Bell{}};
        auto axes = std::ranges::count_if(bells, [](Bell bell) { return bell.size > 1; });
        if (axes == 0) {
            copy(steps, from, to);
            return;
        }
        if (axes == 3 && try_pass(steps, Kind::volume, extent, from, to, within, across))
            return;
        const Values values = values_for({from.format, to.format});
        // Across slices, a stack is an image with a slice in each row.
        const Extent flat{extent.width * extent.height, extent.depth};
        for (int axis = 0; axes > 0; ++axis) {
            const Bell bell = bells[axis];
            if (bell.size == 1)
                continue;
            const Format sums = find_format(real_type(values), from.channels());
            const bool with_y =
                axis == 0 && bells[1].size > 1 &&
                can_run({Kind::separable, from.format, sums, bell.reach(), bell.reach()}, extent);
            axes -= with_y ? 2 : 1;
            Operand next = axes > 0 ? steps.intermediate(sums, extent) : to;
            if (!try_pass(steps, Kind::separable, axis == 2 ? flat : extent, from, next,
                          axis == 0 ? bell : Bell{}, axis > 0 || with_y ? bell : Bell{})) {
                const Operand weights = steps.intermediate(find_format(real_type(values), 1), {bell.size});
                steps(kernel("bell_weights", values), weights, bell.sigma);
                steps(kernel("weigh_line", values), from, next, weights, bell.size, axis);
            }
            from = std::move(next);
            axis += with_y ? 1 : 0;
        }
    }

private:
    bool try_pass(const Steps& steps, Kind kind, const Extent& extent, const Operand& from, const Operand& to,
                  Bell along, Bell down)
    {
        Tuned pass{kind, from.format, to.format, along.reach(), down.reach()};
        // A lane writes at least four bytes, so a long window has room only with floats, and then a copy.
        if (!pass.exists() && !exceeds_float(to.format))
            pass.out = real_format(to.format);
        if (!can_run(pass, extent))
            return false;
        Weights weights{};
        along.write(weights.data());
        down.write(weights.data() + along.size);
        return try_tuned(steps, pass, extent, from, to, &weights);
    }
};

class Gaussian final : public Linear {
public:
    explicit Gaussian(const Device& device)
        : Linear(device, "gaussian",
                 {deviation("sigma", "Standard deviation along x and y, in pixels"),
                  with_default(deviation("sigma_z", "Standard deviation across slices"), 0)})
    {
    }

private:
    enum : std::uint32_t { sigma = first_own, sigma_z };

    static Parameter deviation(const char* name, const char* summary)
    {
        constexpr double most = 1000;
        return with_range(scalar_parameter(name, Type::f32, summary), 0, most);
    }

    void filter(const Steps& steps, const Call& call, const Operand& from, const Operand& to) override
    {
        blur(steps, from, to, Bell::gaussian(number_of(call.arguments[sigma])),
             Bell::gaussian(number_of(call.arguments[sigma_z])));
    }
};

class Box final : public Linear {
public:
    explicit Box(const Device& device)
        : Linear(device, "box", {size_parameter(1, most_size, "The square's side, in pixels")})
    {
    }

private:
    void filter(const Steps& steps, const Call& call, const Operand& from, const Operand& to) override
    {
        blur(steps, from, to, {whole(call, first_own)}, {});
    }
};

class Convolve final : public Linear {
public:
    explicit Convolve(const Device& device)
        : Linear(device, "convolve",
                 {array_parameter("weights", Type::f64, 0, "Row after row, as in 0,-1,0,-1,5,-1,0,-1,0"),
                  with_default(with_range(scalar_parameter("width", Type::i32,
                                                           "The number of weights in a row; 0 for a square"),
                                          0, most_weights),
                               0),
                  alpha_parameter()})
    {
    }

private:
    enum : std::uint32_t { weights = first_own, width };
    static constexpr int most_weights = 4096;

    /// The number of weights in a row.
    int checked_width(const Call& call) const
    {
        const Argument& list = call.arguments[weights];
        const auto refuse = [&](const std::string& text) {
            signature().refuse(weights, "has " + std::to_string(list.count) + " numbers, " + text);
        };
        if (list.count > most_weights)
            throw Error(Result::limit_exceeded, "convolve: 'weights' has " + std::to_string(list.count) +
                                                    " numbers, but the limit is " +
                                                    std::to_string(most_weights));
        const int count = static_cast<int>(list.count);
        for (int index = 0; index < count; ++index)
            if (const double weight = number_of(element_of(list, index)); !(std::abs(weight) <= FLT_MAX))
                refuse("which must be finite and at most 3.4e38 in size, but one is " + number_text(weight));
        const int given = whole(call, width);
        const int side = static_cast<int>(std::lround(std::sqrt(count)));
        if (given == 0 && side * side != count)
            refuse("which make no square: give the length of a row as 'width'");
        if (given > 0 && count % given != 0)
            refuse("which make no whole rows of the 'width' " + std::to_string(given));
        return given > 0 ? given : side;
    }

    /// From the weight `first` on, in the order of the pixels, which is the reverse of a convolution's.
    template <class Array>
    static Array mirrored(const Argument& list, std::uint64_t first)
    {
        Array part{};
        for (std::size_t index = 0; index < part.size() && first + index < list.count; ++index)
            part[index] = static_cast<typename Array::value_type>(
                number_of(element_of(list, list.count - 1 - first - index)));
        return part;
    }

    void filter(const Steps& steps, const Call& call, const Operand& from, const Operand& to) override
    {
        const Argument& list = call.arguments[weights];
        const int columns = checked_width(call);
        const int count = static_cast<int>(list.count);
        const Tuned tuned{Kind::convolve, from.format, to.format, Reach::of(columns).mirrored(),
                          Reach::of(count / columns).mirrored()};
        if (const auto all = mirrored<Weights>(list, 0); try_tuned(steps, tuned, from.extent, from, to, &all))
            return;

        constexpr int part = 64; // As put_weights takes them.
        const Values values = values_for({from.format, to.format});
        const Operand table = steps.intermediate(find_format(real_type(values), 1), {count});
        for (int first = 0; first < count; first += part) {
            const Kernel put = kernel("put_weights", values).over({std::min(part, count - first)});
            if (values == Values::wide)
                steps(put, table, first, mirrored<std::array<double, part>>(list, first));
            else
                steps(put, table, first, mirrored<std::array<float, part>>(list, first));
        }
        steps(kernel("weigh_area", values), from, to, table, columns, count / columns);
    }
};

class Sobel final : public Linear {
public:
    explicit Sobel(const Device& device) : Linear(device, "sobel", {alpha_parameter()}) {}

private:
    ImageDesc output_for(const Call& call, std::uint32_t /*index*/) override
    {
        const ImageDesc in = source_of(call, src);
        return {.format = real_format(in.format), .extent = in.extent};
    }

    void filter(const Steps& steps, const Call& /*call*/, const Operand& from, const Operand& to) override
    {
        if (!try_tuned(steps, {Kind::sobel, from.format, to.format, {1, 1}, {1, 1}}, from.extent, from, to))
            steps(kernel("sobel", values_for({from.format, to.format})), from, to);
    }
};

} // namespace

Ref<IKernel> create_gaussian(const Device& device)
{
    return create<Gaussian>(device);
}

Ref<IKernel> create_box(const Device& device)
{
    return create<Box>(device);
}

Ref<IKernel> create_convolve(const Device& device)
{
    return create<Convolve>(device);
}

Ref<IKernel> create_sobel(const Device& device)
{
    return create<Sobel>(device);
}

} // namespace kernlight::imaging
