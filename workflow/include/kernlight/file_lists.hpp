// The files that a user means by a wildcard or a folder; docs/batches.md gives the rules. Paths are UTF-8.
// Every function may be called from any thread, and throws Error.
#pragma once

#include <kernlight/chosen_stack.hpp>

namespace kernlight {

/// Whether it is a folder or has `*` or `?`. A file that has the very name is only itself.
bool names_many(const std::string& text);

/// The files of each name, wildcard or folder in turn. A wildcard or a folder that has none is refused. Names
/// that differ only in their numbers are put in natural order, since a shell's wildcard gives 10 before 2.
/// Of files that make one stack by their own description, it gives the first.
std::vector<std::string> files_named(const std::vector<std::string>& texts, const ReadOptions& options = {});

/// The files that a wildcard or a folder has at this moment, in no order. There may be none, and none is
/// opened.
std::vector<std::string> files_there_now(const std::string& text);

/// As sort_series, with its note for the user, unless the user has chosen an order. `texts` are what the user
/// typed. A gap in the numbers is refused if a wildcard or a folder gave the files, and otherwise noted.
std::string order_as_series(std::vector<std::string>& files, const std::vector<std::string>& texts);

} // namespace kernlight
