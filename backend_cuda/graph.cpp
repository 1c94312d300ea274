// A sequence as a CUDA graph: one node for each command, in a line.
#include "stream.hpp"

#include <algorithm>

namespace kernlight::cuda {

namespace {

CUDA_MEMSET_NODE_PARAMS describe_fill(const kit::Fill& fill)
{
    return {fill.memory->address + fill.offset, 0, fill.pattern, fill.pattern_bytes, fill.count, 1};
}

/// What of a command decides the graph's shape.
struct Kind {
    std::size_t command;
    bool is_launch;
    bool may_start_early;

    bool operator==(const Kind&) const = default;
};

Kind kind_of(const kit::Replayer::Entry& entry)
{
    const auto* launch = std::get_if<kit::Launch>(entry.command);
    return {entry.command->index(), launch != nullptr, launch && launch->function->may_start_early};
}

class Graph final : public kit::Replayer {
public:
    explicit Graph(Context& context) : context_(context), graph_(context), runnable_(context) {}

    void replay(kit::Stream& any_stream, std::span<const Entry> entries) override
    {
        if (entries.empty())
            return;
        const Current cuda(context_);
        const auto& stream = static_cast<Stream&>(any_stream);
        if (!update(stream, entries))
            build(stream, entries);
        stream_ = &stream;
        context_.check(cuda->cuGraphLaunch(runnable_, stream.handle()), "replay a sequence");
    }

private:
    struct Node {
        CUgraphNode handle;
        Kind kind;
    };

    /// False if the change is more than CUDA takes in place. Replays that are queued keep their values.
    bool update(const Stream& stream, std::span<const Entry> entries)
    {
        // After a failure halfway, the nodes are of no one stream.
        const bool other_stream = std::exchange(stream_, nullptr) != &stream;
        if (!runnable_ || !std::ranges::equal(nodes_, entries, {}, &Node::kind, kind_of))
            return false;
        for (std::size_t index = 0; index < entries.size(); ++index) {
            // A portable kernel reports its faults to its stream.
            const bool moved = other_stream && std::holds_alternative<kit::Launch>(*entries[index].command);
            if ((entries[index].changed || moved) &&
                set(nodes_[index].handle, *entries[index].command, stream) != CUDA_SUCCESS)
                return false;
        }
        return true;
    }

    CUresult set(CUgraphNode node, const kit::Command& command, const Stream& stream)
    {
        const Api& api = context_.api();
        if (const auto* launch = std::get_if<kit::Launch>(&command)) {
            const KernelCall call(*launch, stream);
            return api.cuGraphExecKernelNodeSetParams(runnable_, node, &call.node);
        }
        if (const auto* copy = std::get_if<kit::Copy>(&command)) {
            const CUDA_MEMCPY3D box = describe_copy(*copy);
            return api.cuGraphExecMemcpyNodeSetParams(runnable_, node, &box, context_.handle());
        }
        const CUDA_MEMSET_NODE_PARAMS fill = describe_fill(std::get<kit::Fill>(command));
        return api.cuGraphExecMemsetNodeSetParams(runnable_, node, &fill, context_.handle());
    }

    void build(const Stream& stream, std::span<const Entry> entries)
    {
        constexpr const char* action = "build a sequence's graph";
        // The driver frees a graph that is still running when it ends.
        runnable_.reset();
        graph_.reset();
        nodes_.clear();
        context_.check(context_.api().cuGraphCreate(graph_.put(), 0), action);
        for (const Entry& entry : entries) {
            CUgraphNode node = nullptr;
            const Kind kind = kind_of(entry);
            const CUgraphNode* before = nodes_.empty() ? nullptr : &nodes_.back().handle;
            const bool early =
                kind.may_start_early && before && nodes_.back().kind.is_launch && context_.api().add_edges;
            context_.check(add(node, early ? nullptr : before, *entry.command, stream), action);
            // CUgraphEdgeData, which older headers lack: the programmatic port, no port, the programmatic
            // type.
            constexpr std::array<unsigned char, 8> programmatic{1, 0, 1};
            if (early)
                context_.check(context_.api().add_edges(graph_, before, &node, programmatic.data(), 1),
                               action);
            nodes_.push_back({node, kind});
        }
        context_.check(context_.api().cuGraphInstantiateWithFlags(runnable_.put(), graph_, 0), action);
    }

    CUresult add(CUgraphNode& node, const CUgraphNode* before, const kit::Command& command,
                 const Stream& stream)
    {
        const Api& api = context_.api();
        const std::size_t count = before ? 1 : 0;
        if (const auto* launch = std::get_if<kit::Launch>(&command)) {
            const KernelCall call(*launch, stream);
            return api.cuGraphAddKernelNode(&node, graph_, before, count, &call.node);
        }
        if (const auto* copy = std::get_if<kit::Copy>(&command)) {
            const CUDA_MEMCPY3D box = describe_copy(*copy);
            return api.cuGraphAddMemcpyNode(&node, graph_, before, count, &box, context_.handle());
        }
        const CUDA_MEMSET_NODE_PARAMS fill = describe_fill(std::get<kit::Fill>(command));
        return api.cuGraphAddMemsetNode(&node, graph_, before, count, &fill, context_.handle());
    }

    Context& context_;
    Owned<CUgraph, &Api::cuGraphDestroy> graph_; ///< Kept, since its nodes name those of the runnable one.
    Owned<CUgraphExec, &Api::cuGraphExecDestroy> runnable_;
    std::vector<Node> nodes_;
    const Stream* stream_ = nullptr;
};

} // namespace

std::unique_ptr<kit::Replayer> Context::create_replayer()
{
    return std::make_unique<Graph>(*this);
}

} // namespace kernlight::cuda
