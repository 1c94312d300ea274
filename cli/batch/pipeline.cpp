#include "pipeline.hpp"

#include "progress.hpp"

namespace kernlight::cli {

namespace {

void read_inputs(const Device& device, Piece& piece)
{
    const Part& part = piece.part;
    piece.inputs.resize(part.plan->inputs.size());
    for (std::size_t index = 0; index < piece.inputs.size(); ++index) {
        const PlannedInput& input = part.plan->inputs[index];
        if (input.resident)
            continue;
        const StackDesc& desc = input.stack.desc();
        Planes& planes = piece.inputs[index];
        planes.hold(device, desc, input.is_cut ? part.before + part.count + part.after : desc.extent.depth);
        const std::int64_t first = input.is_cut ? part.first - part.before : 0;
        for (std::int64_t plane = 0; plane < planes.slices * desc.channels; ++plane)
            input.stack.read(
                {plane % desc.channels, first + plane / desc.channels, desc.time_points == 1 ? 0 : part.time},
                planes.plane(plane));
    }
}

} // namespace

Pipeline::Pipeline(const Work& work) : work_(work), planner_(work), launcher_(work), recovery_(work)
{
    for (Piece& piece : pieces_)
        free_.push_back(&piece);
    reading_ = std::thread(&Pipeline::read_jobs, this);
    launching_ = std::thread(&Pipeline::launch_pieces, this);
}

Pipeline::~Pipeline()
{
    reading_.join();
    launching_.join();
}

void Pipeline::pass(Piece* piece, std::deque<Piece*>& to)
{
    const std::scoped_lock lock(mutex_);
    to.push_back(piece);
    changed_.notify_all();
}

Piece& Pipeline::next()
{
    if (taken_) {
        taken_->part = {};
        pass(taken_, free_);
    }
    std::unique_lock lock(mutex_);
    // A signal handler cannot wake a thread.
    do
        check_interrupt();
    while (!changed_.wait_for(lock, std::chrono::milliseconds(50), [&] { return !launched_.empty(); }));
    taken_ = launched_.front();
    launched_.pop_front();
    return *taken_;
}

void Pipeline::read_jobs()
{
    for (const Job& job : work_.batch.jobs) {
        Part only{&job};
        std::shared_ptr<Plan> plan;
        try {
            if (!job.is_done)
                recovery_.beside_launches([&] { plan = planner_.plan(job); });
        } catch (...) {
            only.failure = std::current_exception();
        }
        if (plan)
            read_parts(job, plan);
        else
            send(only);
    }
    pass(nullptr, read_);
}

void Pipeline::read_parts(const Job& job, const std::shared_ptr<Plan>& plan)
{
    const std::int64_t overlap = plan->slabs ? plan->slabs->overlap : 0;
    const std::int64_t group = plan->slabs ? plan->slabs->group : 1;
    const std::int64_t depth = plan->whole.extent.depth / group * group;
    for (std::int64_t time = 0;; ++time) {
        for (std::int64_t first = 0; first < depth; first += plan->step) {
            const std::int64_t end = std::min(first + plan->step, depth);
            if (send({&job, plan, time, first, end - first, std::min(overlap, first),
                      std::min(overlap, depth - end), end == depth,
                      end == depth && time + 1 == plan->whole.time_points}))
                return;
        }
    }
}

bool Pipeline::send(Part part)
{
    // Three stacks that cannot be cut could fill the host's memory, so large ones go one at a time.
    constexpr std::uint64_t large_bytes = std::uint64_t{1} << 30;
    const bool is_large =
        part.plan &&
        part.plan->launch_bytes * static_cast<std::uint64_t>(part.plan->whole.channels) > large_bytes;
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return free_.size() >= (is_large ? pieces_.size() : 1); });
    // The latest, whose buffers fit.
    Piece* piece = free_.back();
    free_.pop_back();
    lock.unlock();

    if (part.plan && part.plan->has_failed)
        part = {part.job};
    piece->part = std::move(part);
    try {
        if (piece->part.plan)
            recovery_.beside_launches([&] { read_inputs(device_of(work_.kernel), *piece); });
    } catch (...) {
        piece->part = {.job = piece->part.job, .failure = std::current_exception()};
    }
    const bool ends_job = piece->part.ends_job;
    pass(piece, read_);
    return ends_job;
}

void Pipeline::launch_pieces()
{
    for (;;) {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [&] { return !read_.empty(); });
        Piece* piece = read_.front();
        read_.pop_front();
        lock.unlock();
        if (!piece)
            return;
        Part& part = piece->part;
        try {
            if (part.plan && !part.plan->has_failed)
                recovery_.launch([&] { launcher_.launch(*piece); });
        } catch (...) {
            part.failure = std::current_exception();
            part.plan->has_failed = true;
        }
        pass(piece, launched_);
    }
}

} // namespace kernlight::cli
