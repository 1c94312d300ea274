// A copy of the core library in a folder of its own. A runtime looks for plug-ins only once, and each copy
// has a runtime that has not looked yet.
#pragma once

#include "support/helpers.hpp"

namespace kernlight::test {

/// The lib folder of the tree that this program is in.
std::filesystem::path library_folder();

class Installation {
public:
    /// Clears KERNLIGHT_BACKEND_PATH.
    Installation();

    /// Copies a file to a path below the folder, and gives its whole path.
    std::string add_file(const std::filesystem::path& file, const std::string& name) const;
    /// The same for a library built from fixtures/; by default, as a plug-in in `kernlight/`.
    std::string add(const std::string& fixture, const std::string& folder = "kernlight/") const;
    Runtime runtime() const;

    TemporaryFolder root;
    std::string core_library;
};

} // namespace kernlight::test
