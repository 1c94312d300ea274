#include "host/remote.hpp"

namespace kernlight::isolated {

Remote::~Remote()
{
    try {
        if (worker_ != 0)
            context_.with_worker([&](Worker& worker) {
                if (worker.number() == worker_)
                    worker.post(Writer()(Order::destroy, id_));
            });
    } catch (const std::exception&) {
        // It went with its worker.
    }
}

Id Remote::id_in(Worker& worker)
{
    if (worker_.load(std::memory_order_acquire) == worker.number())
        return id_;
    const std::scoped_lock lock(making_);
    if (worker_ > worker.number())
        throw Disconnected();
    if (worker_ < worker.number() && make_)
        make_(worker, id_);
    worker_ = worker.number();
    return id_;
}

void Remote::adopt(const Worker& worker, Id id)
{
    id_ = id;
    worker_ = worker.number();
}

} // namespace kernlight::isolated
