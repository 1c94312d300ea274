// File names as users write them for many files: wildcards, folders and templates. Paths are UTF-8.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace kernlight::cli {

struct Match {
    std::string path;
    std::string key; ///< What the wildcards stood for, less the extension: partners have the same.
};

bool is_folder(const std::string& path);
bool is_present(const std::string& path);
/// Whether its extension is that of a type of image file.
bool is_image_name(const std::string& path);
bool is_tiff_name(const std::string& path);
bool is_csv_name(const std::string& path);
/// Whether it is a folder or has `*` or `?`. A file that has the very name is only itself.
bool names_many(const std::string& text);
/// In natural order, without hidden files; refuses a pattern that matches none. A folder gives its image
/// files or, with `raw`, its .raw files.
std::vector<Match> matching_files(const std::string& text, bool raw);

using NameFields = std::map<std::string, std::string>;
/// name, ext, folder and path.
NameFields fields_of(const std::string& file);
/// Whether it has a word in braces, and is not the name of a file.
bool is_template(const std::string& text);
/// Refuses a word that is none of `fields`.
std::string filled_in(const std::string& pattern, const NameFields& fields);
/// An output's name as typed. A folder becomes a template for files in it, with that extension.
std::string output_pattern(const std::string& text, const std::string& extension);
/// Makes the folders that lead to a file.
void make_folder_for(const std::string& file);

} // namespace kernlight::cli
