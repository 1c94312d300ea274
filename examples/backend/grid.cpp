#include "grid.hpp"

namespace example {

namespace {

thread_local Grid* current_grid;

void for_each_id(Triple& id, Triple count, const auto& action)
{
    for (id[2] = 0; id[2] < count[2]; ++id[2])
        for (id[1] = 0; id[1] < count[1]; ++id[1])
            for (id[0] = 0; id[0] < count[0]; ++id[0])
                action();
}

} // namespace

void Grid::run(Entry entry, bool has_barriers, void* const* arguments, Triple groups, Triple group_size)
{
    current_grid = this;
    entry_ = entry;
    arguments_ = arguments;
    ids_.group_size = group_size;
    for_each_id(ids_.group, groups, [&] {
        if (has_barriers)
            run_fibres();
        else
            for_each_id(ids_.local, group_size, [&] { entry(arguments, &ids_, nullptr); });
    });
}

void Grid::run_fibres()
{
    Fibre* end = fibres_.get();
    for_each_id(ids_.local, ids_.group_size, [&] {
        Fibre& fibre = *end++;
        fibre.id = ids_.local;
        fibre.ended = false;
        getcontext(&fibre.context);
        fibre.context.uc_stack = {.ss_sp = fibre.stack, .ss_flags = 0, .ss_size = stack_bytes};
        fibre.context.uc_link = &scheduler_;
        makecontext(&fibre.context, start_fibre, 0);
    });
    // Each round takes every thread to its next barrier.
    for (auto left = end - fibres_.get(); left > 0;) {
        for (running_ = fibres_.get(); running_ != end; ++running_) {
            if (running_->ended)
                continue;
            ids_.local = running_->id;
            swapcontext(&scheduler_, &running_->context);
            left -= running_->ended ? 1 : 0;
        }
    }
}

void Grid::start_fibre()
{
    Grid& grid = *current_grid;
    grid.entry_(grid.arguments_, &grid.ids_, yield);
    grid.running_->ended = true;
}

void Grid::yield()
{
    swapcontext(&current_grid->running_->context, &current_grid->scheduler_);
}

} // namespace example
