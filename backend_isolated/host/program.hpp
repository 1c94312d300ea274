#pragma once

#include "host/remote.hpp"

namespace kernlight::isolated {

/// One of the functions of an object in the worker.
class Function : public kit::Function {
public:
    Function(Remote& its_owner, std::uint32_t its_index) : owner(its_owner), index(its_index) {}

    void describe(const FunctionFacts& facts);
    bool destruction_waits() const override { return waits_; }

    Remote& owner;
    std::uint32_t index;

private:
    bool waits_ = false;
};

} // namespace kernlight::isolated
