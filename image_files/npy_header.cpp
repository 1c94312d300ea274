#include "npy_header.hpp"

#include "file_types.hpp"

#include <kernlight/support/text.hpp>

#include <QIODevice>
#include <QRegularExpression>
#include <QtEndian>

#include <bit>

namespace kernlight::files {

namespace {

constexpr std::string_view number_letters = "uif"; // In the order of Number.
constexpr qint64 max_header_bytes = 65535;

char order_mark(bool swapped)
{
    return (std::endian::native == std::endian::little) != swapped ? '<' : '>';
}

QByteArray read_exactly(QIODevice& file, qint64 count)
{
    QByteArray bytes = file.read(count);
    if (bytes.size() != count)
        fail("the file ends inside its NPY header");
    return bytes;
}

QString read_dictionary(QIODevice& file)
{
    const int version = static_cast<unsigned char>(read_exactly(file, 8).at(6));
    if (version < 1 || version > 3)
        unsupported("it is of NPY version " + std::to_string(version) + ", and only 1 to 3 are read");
    const QByteArray field = read_exactly(file, version == 1 ? 2 : 4).leftJustified(4, '\0');
    const qint64 length = qFromLittleEndian<quint32>(field.data());
    if (length > max_header_bytes)
        fail("its NPY header claims " + std::to_string(length) + " bytes; the limit is " +
             std::to_string(max_header_bytes));
    return QString::fromUtf8(read_exactly(file, length));
}

/// The first group of `pattern`, which the value of `key` must match.
QString entry(const QString& dictionary, const char* key, const char* pattern)
{
    const auto match =
        QRegularExpression(QString(R"(['"]%1['"]\s*:\s*%2)").arg(key, pattern)).match(dictionary);
    if (!match.hasMatch())
        fail("its NPY header has no valid " + support::in_quotes(key));
    return match.captured(1);
}

void read_type(const QString& descr, NpyHeader& header)
{
    const auto match = QRegularExpression("^([<>|=]?)(b1|[uif][1248])$").match(descr);
    if (!match.hasMatch())
        unsupported("it holds " + (descr == "[" ? "records" : support::in_quotes(descr.toStdString())) +
                    ", not integers or real numbers of up to 8 bytes");
    const std::string type = match.captured(2).toStdString();
    header.number = type == "b1" ? Number::natural : static_cast<Number>(number_letters.find(type[0]));
    header.bytes = static_cast<std::uint32_t>(type[1] - '0');
    header.swapped = match.captured(1) == order_mark(true);
}

} // namespace

NpyHeader read_npy_header(QIODevice& file)
{
    const QString dictionary = read_dictionary(file);
    NpyHeader header;
    read_type(entry(dictionary, "descr", R"((?|['"]([ -~]*?)['"]|(\[)))"), header);
    header.fortran_order = entry(dictionary, "fortran_order", "(True|False)") == "True";
    // Python 2 wrote an L after a long integer.
    const QString shape = entry(dictionary, "shape", R"(\(((?:\s*\d{1,18}L?\s*(?:,|(?=\))))*)\s*\))");
    for (QString& side : shape.split(',', Qt::SkipEmptyParts))
        header.shape.push_back(side.remove('L').toLongLong());
    return header;
}

std::string npy_header_bytes(const NpyHeader& header)
{
    const auto side_text = [](std::int64_t side) { return std::to_string(side) + ","; };
    std::string text = std::string("{'descr': '") + (header.bytes == 1 ? '|' : order_mark(header.swapped)) +
                       number_letters[static_cast<std::size_t>(header.number)] +
                       std::to_string(header.bytes) +
                       "', 'fortran_order': " + (header.fortran_order ? "True" : "False") + ", 'shape': (" +
                       support::joined(header.shape, side_text, " ") + "), }";
    // The elements start at a multiple of 64 bytes, after the 10 below and a newline.
    text.append(63 - (10 + text.size()) % 64, ' ').push_back('\n');
    const std::string version_and_length{1, 0, static_cast<char>(text.size() % 256),
                                         static_cast<char>(text.size() / 256)};
    return "\x93NUMPY" + version_and_length + text;
}

} // namespace kernlight::files
