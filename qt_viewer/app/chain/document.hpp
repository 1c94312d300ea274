// The chain as the user edits it. It stays the JSON of docs/chains.md, so that a file loses nothing, except
// that an input may be "the previous image": that lets steps be added, moved and bypassed.
#pragma once

#include "text.hpp"

#include <QJsonArray>
#include <QJsonObject>
#include <QMap>

#include <map>
#include <optional>

namespace kernlight::viewer {

using Parameters = std::vector<Parameter>;
/// The formats that the viewer chose for outputs that have none: by a step's id, and its parameter.
using ChosenFormats = std::map<std::pair<int, QString>, Format>;

/// Stands for an image's name, and can be none.
inline constexpr char previousImage[] = "<previous>";
inline constexpr Extent cameraSize{768, 512};

inline bool isInput(const Parameter& parameter)
{
    return parameter.kind == ParameterKind::image && parameter.direction == Direction::in;
}
inline bool isWritten(const Parameter& parameter)
{
    return parameter.kind == ParameterKind::image && parameter.direction != Direction::in;
}
inline bool isText(const Parameter& parameter)
{
    return parameter.kind == ParameterKind::string || parameter.kind == ParameterKind::choice;
}
inline bool isOptional(const Parameter& parameter)
{
    return parameter.flags & ParameterInfo::optional;
}
inline QJsonArray sidesOf(const Extent& extent)
{
    QJsonArray sides{qint64{extent.width}, qint64{extent.height}};
    return extent.depth == 1 ? sides : sides << qint64{extent.depth};
}
/// Of an image argument, in either of its forms.
inline QString imageName(const QJsonValue& argument)
{
    return argument.isObject() ? argument["image"].toString() : argument.toString();
}

struct Step {
    int id = 0;
    QJsonObject json{};
    bool added = false; ///< In the viewer, which then names its outputs and chooses their formats.
    bool bypassed = false;
    bool linked = false;                    ///< Whether `previousImage` stands wherever it applies.
    std::optional<Parameters> parameters{}; ///< Of its last kernel that compiled.

    /// Such as "gaussian" or "edges.knl:thin".
    QString title() const;
    bool isBuiltIn() const { return json.contains("operation"); }
    QJsonValue argument(const std::string& name) const { return json["arguments"][qt(name)]; }
    /// An undefined value removes it.
    void setArgument(const std::string& name, const QJsonValue& value);
    /// The image that the next step gets; null if it writes none.
    const Parameter* mainOutput() const;
    /// The chain's parameter that a number, array, string or choice comes from; empty if none.
    QString boundName(const Parameter& parameter) const;
};

/// What runs, and what is saved: no step is bypassed, and every image has its name.
struct WiredChain {
    QJsonArray parameters;
    std::vector<Step> steps;
    QString input;
    QString result;
    QMap<QString, QString> files; ///< Of further inputs, and of state to start from.
};

/// Empty if there is none of that name.
QJsonObject declaration(const QJsonArray& parameters, const QString& name);

class Document {
public:
    Document();
    /// Takes the file's shape on trust: `load_chain` checks it. Throws Error.
    static Document read(const QString& path);
    /// Leaves bypassed steps out, and makes this the document's file. Throws Error.
    void save(const QString& path);
    WiredChain wire() const;

    const QString& path() const { return path_; }
    bool isModified() const { return modified_ && !steps_.empty(); }
    void markSaved() { modified_ = false; }
    const std::vector<Step>& steps() const { return steps_; }
    const QJsonArray& parameters() const { return parameters_; }
    const QMap<QString, QString>& files() const { return files_; }
    const QString& input() const { return input_; }
    /// Null if it was removed.
    const Step* find(int id) const;
    /// "Step 2, gaussian"
    QString placeOf(int id) const;
    /// Of a path in a step.
    QString absolute(const QString& path) const;

    /// `what` is {"operation": ...} or {"file": ...}. Gives the step's id.
    int add(const QJsonObject& what, std::size_t position);
    void remove(int id);
    /// Takes the steps of another version of itself, and keeps its file.
    void restore(const Document& version);
    void move(int id, std::size_t position);
    void setBypassed(int id, bool bypassed);
    /// Takes the parameters of the kernels that compiled, and gives the new ones arguments. True if any
    /// changed.
    bool learn(const std::map<int, Parameters>& kernels);
    /// Takes the formats that a run chose. A step that did not run keeps its earlier ones.
    void learnFormats(const ChosenFormats& formats);

    void setKey(int id, const QString& key, const QJsonValue& value);
    void setValue(int id, const Parameter& parameter, const QJsonValue& value);
    /// An image's name, `previousImage`, or empty for none.
    void setInput(int id, const Parameter& parameter, const QString& name);
    /// For an input, or for an image that is read and written, which becomes state.
    void setFile(int id, const Parameter& parameter, const QString& path);
    /// Whether an optional output or table is written.
    void setWanted(int id, const Parameter& parameter, bool wanted);
    /// Whether an image that is read and written lasts from frame to frame.
    void setKept(int id, const Parameter& parameter, bool kept);
    /// An output's "format" or "size".
    void setOutputKey(int id, const Parameter& parameter, const QString& key, const QJsonValue& value);

private:
    Step& edit(int id);
    QString freshName(const QString& wish) const;
    QString declare(const QString& wish, const QString& kind, bool optional = false);
    void setDeclared(const QString& name, const QString& key, const QJsonValue& value);
    void name(Step& step, const Parameter& output, bool isMain);
    void complete(Step& step, const Parameters& before);
    void link();
    /// Gives the steps that are not bypassed their names, and the last image's; `aliases` get the others'
    /// outputs.
    QString follow(std::vector<Step>& wired, QMap<QString, QString>& aliases) const;

    QString path_;
    QString folder_; ///< Where relative paths start.
    QJsonObject head_;
    QJsonArray parameters_;
    std::vector<Step> steps_;
    QMap<QString, QString> files_;
    ChosenFormats formats_;
    QString input_;
    QString result_;           ///< The declared output that goes to whichever step is last.
    bool handWritten_ = false; ///< Then its parameters keep their order.
    bool modified_ = false;
};

/// Changes every mention of the images that `names` has keys for.
void renameImages(Step& step, const QMap<QString, QString>& names);

} // namespace kernlight::viewer
