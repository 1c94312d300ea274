// Runs the programs that lie beside the test program, in the build tree and in an installed one.
#pragma once

#include <string>
#include <vector>

namespace kernlight::test {

struct Outcome {
    int status = -1; ///< The exit status; -1 after a crash.
    std::string output;
    std::string errors;

    bool printed(std::string_view text) const { return output.find(text) != std::string::npos; }
    bool failed_with(std::string_view text) const
    {
        return status == 1 && errors.find(text) != std::string::npos;
    }
};

/// Each of `environment` is NAME=VALUE.
Outcome run(const std::string& program, const std::vector<std::string>& arguments = {},
            const std::vector<std::string>& environment = {});

} // namespace kernlight::test
