// Between a document and what a user types, in a field or on the command line. Everything throws Error.
#pragma once

#include "document.hpp"
#include "options.hpp"

namespace kernlight::viewer {

/// A number, array, string or choice, followed to the chain's default. Undefined: the kernel's own.
QJsonValue valueOf(const Step& step, const Parameter& parameter, const QJsonArray& declared);
/// With the range and summary that the chain gives it.
Parameter asDeclared(const Step& step, Parameter parameter, const QJsonArray& declared);
/// As a user would type it.
QString valueText(const QJsonValue& value);
/// From what a user types, for a parameter from asDeclared. Throws Error, also outside the range.
QJsonValue parseValue(const Parameter& parameter, const QString& text);
/// The step that WHAT means on the command line, unless that is a chain.
QJsonObject stepFor(const QString& what);

/// Gives the steps, which must know their parameters, the options' values, size and format. If there is no
/// FILE, gives the file that they name for the first input.
QString applyArguments(Document& document, const Options& options);
/// The wired name of what --show names, which is then written even if it is optional.
QString imageToShow(Document& document, const QString& name);

} // namespace kernlight::viewer
