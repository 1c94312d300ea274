// What the filters share: `src` and `dst` of one size, and the launch of a portable or a tuned pass.
#pragma once

#include "pixel_operation.hpp"
#include "steps.hpp"
#include "tuned.hpp"

namespace kernlight::imaging {

class Filter : public PixelBase {
protected:
    enum Index : std::uint32_t { src, dst, first_own };

    /// `own` follow `src` and `dst`. An alpha_parameter must be the last.
    Filter(const Device& device, const char* name, std::vector<Parameter> own);

    /// The side of a square window.
    static constexpr int most_size = 4095;
    static Parameter size_parameter(int least, int most, const char* summary);

    /// The argument of an int parameter that has a default.
    static int whole(const Call& call, std::uint32_t index)
    {
        return static_cast<int>(integer(call, index, 0));
    }

    /// Checks the filter's own arguments, and states its passes. Only the last writes `to`.
    virtual void filter(const Steps& steps, const Call& call, const Operand& from, const Operand& to) = 0;
    ImageDesc output_for(const Call& call, std::uint32_t index) override;

    struct File {
        std::string_view text;
        const char* name;
    };
    /// A kernel of a file that includes values.h.
    const Kernel& portable(const File& file, std::string_view name, Values values);
    /// Copies, and converts as a store does.
    void copy(const Steps& steps, const Operand& from, const Operand& to);
    void subtract(const Steps& steps, const Operand& from, const Operand& less, const Operand& to);

    bool can_run(const Tuned& tuned, const Extent& extent) const
    {
        return architecture_ > 0 && tuned.takes(extent, architecture_);
    }
    /// Runs it over the pixels, taken as an image of that extent, unless !can_run. It takes any images: one
    /// that it cannot point to, an overlap, and a result in another format go through a copy.
    bool try_tuned(const Steps& steps, Tuned tuned, const Extent& extent, Operand from, const Operand& to,
                   const Weights* weights = nullptr);

private:
    void compile_for(const Call& call) final { apply(Steps(), call); }
    void run(IQueue* queue, const Call& call) final { apply(Steps(queue_of(queue)), call); }
    void apply(const Steps& steps, const Call& call);
    const Kernel& compiled(const Tuned& tuned);

    const std::int64_t multiprocessors_ = device().info().multiprocessors;
    const int architecture_ = cuda_architecture(device());
    KernelCache<std::pair<std::string_view, Values>> portable_;
    KernelCache<Tuned> tuned_;
};

} // namespace kernlight::imaging
