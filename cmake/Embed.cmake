# Writes the file INPUT as the header OUTPUT. An array, because MSVC limits the length of string literals.
file(READ ${INPUT} hex HEX)
string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${hex}")
file(WRITE ${OUTPUT} "#pragma once
#include <string_view>
namespace embedded {
inline constexpr char ${NAME}_bytes[] = {${bytes}0};
inline constexpr std::string_view ${NAME}{${NAME}_bytes, sizeof(${NAME}_bytes) - 1};
}
")
