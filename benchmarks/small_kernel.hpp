// A kernel so small that its launch is the cost: it adds a multiple of one of two inputs to a total. Every
// launch changes the total, so one that is lost or has stale arguments shows.
#pragma once

#include "benchmark.hpp"
#include "driver.hpp"

namespace kernlight::benchmark {

/// What a launch adds.
struct Term {
    int input = 0; ///< 0 or 1.
    int weight = 1;
};

/// The inputs on the host, and what the total should be.
class Tally {
public:
    static constexpr int pixels = 1024;

    Tally();

    const std::vector<int>& input(int index) const { return inputs_[index]; }
    void count(Term term, int times = 1) { weights_[term.input] += term.weight * times; }
    void check(const std::vector<int>& total, const std::string& side) const;

private:
    std::vector<int> inputs_[2];
    int weights_[2] = {};
};

struct SmallSource {
    const char* file_name;
    std::string_view text;
};
extern const SmallSource small_native;
extern const SmallSource small_portable;

/// The kernel's data in Kernlight.
struct SmallImages {
    explicit SmallImages(const Device& device);

    /// Calls `use` with the arguments of a launch.
    template <class Use>
    void with_arguments(bool native, Term term, Use use) const
    {
        if (native)
            use(inputs[term.input], total, term.weight, Tally::pixels);
        else
            use(inputs[term.input], total, term.weight);
    }
    void check() const { tally.check(total.download<int>(), "Kernlight"); }

    Tally tally;
    Image inputs[2];
    Image total;
};

/// The kernel's data in the driver's memory, with a stream.
class SmallBuffers {
public:
    SmallBuffers();

    /// A launch, which points into this object and holds until the next call.
    CUDA_KERNEL_NODE_PARAMS node(CUfunction function, Term term);
    void launch(CUfunction function, Term term);
    void wait() const { DRIVER_CALL(cuStreamSynchronize, stream); }
    void check() const;

    Tally tally;
    DriverStream stream;

private:
    static constexpr std::size_t bytes = Tally::pixels * sizeof(int);
    static constexpr unsigned block = 256;

    void set(Term term);

    DriverMemory inputs_[2] = {DriverMemory(bytes), DriverMemory(bytes)};
    DriverMemory total_{bytes};
    CUdeviceptr in_pointer_ = 0;
    CUdeviceptr total_pointer_ = total_;
    int weight_ = 0;
    int count_ = Tally::pixels;
    void* arguments_[4] = {&in_pointer_, &total_pointer_, &weight_, &count_};
};

} // namespace kernlight::benchmark
