// What runs, as a list of steps whose effect on slices and on the pixel size can be looked up. An operation
// or a kernel by itself is one step, and its images have its parameters' names.
#pragma once

#include "reach.hpp"

#include <kernlight/invocation.hpp>

#include <map>

namespace kernlight::cli {

struct Step {
    std::string name;
    bool built_in = false;
    Reach reach = Reach::unknown;                ///< Of a user's kernel.
    bool has_given_size = false;                 ///< An output's size, or the launch's, was told.
    std::map<std::string, std::string> values{}; ///< Of an operation, as typed; empty if left out.
    std::vector<std::string> inputs{};
    std::vector<std::string> images{}; ///< Those that it writes.
    std::vector<std::string> tables{};

    bool is(std::string_view operation) const { return built_in && name == operation; }
    /// Empty also if the step has no such parameter.
    std::string text(const std::string& parameter) const;
    bool has(const std::string& parameter) const { return !text(parameter).empty(); }
    std::vector<double> numbers(const std::string& parameter) const;
    double number(const std::string& parameter, double otherwise = 0) const;
    /// Whether it is an operation whose pixels each stay in their place.
    bool keeps_places() const;
};

using Recipe = std::vector<Step>;

Recipe recipe_of(const FoundKernel& found, const Invocation& invocation, const CompileOptions& compile,
                 const LaunchDesc& launch);

} // namespace kernlight::cli
