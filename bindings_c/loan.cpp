#include "loan.hpp"

#include <kernlight/support/deadline.hpp>

#include <algorithm>
#include <set>

namespace kernlight::c {

void Loan::on_close()
{
    const std::scoped_lock lock(mutex_);
    returned_ = true;
    // A wait would take the queue's one report of a kernel's fault. On a lost device nothing runs any more.
    const auto is_over = [](const auto& use) {
        std::uint32_t done = 0;
        return use.second.second.get()->poll(&done) != Result::ok || done != 0;
    };
    const auto uses = std::exchange(uses_, {});
    try {
        support::Deadline(wait_limit_ms_).poll([&] { return std::ranges::all_of(uses, is_over); });
    } catch (const Error&) {
        throw Error(Result::timeout,
                    "the handle is closed, but transfers of registered memory did not end within the "
                    "device's wait limit: never free that memory");
    }
}

void use_buffers(std::span<const FoundBuffer> buffers, const Queue& queue, const std::function<void()>& work)
{
    // In the order of their addresses, so that threads lock them in the same order.
    std::set<Loan*> loans;
    knl_handle device = 0;
    for (const FoundBuffer& buffer : buffers) {
        if (buffer.state) {
            loans.insert(static_cast<Loan*>(buffer.state.get()));
            device = buffer.device;
        }
    }
    if (loans.empty())
        return work();

    const FoundDevice owner(device, "device");
    const Queue used = queue ? queue : owner.default_queue();
    std::vector<std::unique_lock<std::mutex>> locks;
    for (Loan* loan : loans) {
        locks.emplace_back(loan->mutex_);
        if (loan->returned_)
            throw OwnError(KNL_ERROR_KIND_BAD_HANDLE,
                           "a registered buffer that it uses is closed, so its memory may be gone");
    }
    work();
    for (Loan* loan : loans) {
        if (!loan->uses_.contains(used.get())) {
            std::erase_if(loan->uses_, [](const auto& use) { return use.second.second.done(); });
            loan->uses_[used.get()] = {used, owner.create_event()};
        }
        used.signal(loan->uses_[used.get()].second);
    }
}

} // namespace kernlight::c
