// `kernlight convert`: copies planes from files to files, one at a time, and needs no device.
#pragma once

#include "reading.hpp"

namespace kernlight::cli {

struct ConvertOptions {
    std::vector<std::string> inputs; ///< Files, wildcards or folders.
    std::string output;              ///< A file, a template or a folder.
    ReadOptions read;
    bool overwrite = false;
    bool skip_done = false;
};

void convert(const ConvertOptions& options);

} // namespace kernlight::cli
