// The chain as the user edits it. It stays the JSON of docs/chains.md, so that a file loses nothing, except
// that an input may be "the previous image": that lets steps be added, moved and bypassed.
#pragma once

#include "values.hpp"

#include <kernlight/chosen_stack.hpp>

#include <QDir>
#include <QMap>

#include <functional>
#include <map>

namespace kernlight::viewer {

/// Stands for an image's name, and can be none.
inline constexpr char previousImage[] = "<previous>";
/// Of the images of a kernel that reads none.
inline constexpr Extent defaultSize{768, 512};

/// A file that an input reads in place of the source, or that state starts from. It is not saved with the
/// chain.
struct InputFile {
    QString path{}; ///< Empty for planes of whichever source is open.
    PlaneChoice planes{};

    bool isSource() const { return path.isEmpty(); }
    /// Along the axes that it does not choose, those of `others`.
    PlaneChoice planesWithin(PlaneChoice others) const;
    bool operator==(const InputFile&) const = default;
};

/// An image or a table that a step writes.
struct StepResult {
    QString name;  ///< In the chain.
    QString title; ///< Such as "2 gaussian" or "3 nuclei: table".
    bool isTable = false;
    QString shortTitle{}; ///< For a tab, where a leading number would pass for a count: "nuclei".
};

/// What runs, and what is saved: no step is bypassed, and every image has its name.
struct WiredChain {
    QJsonArray parameters;
    std::vector<StepEntry> steps;
    QString input; ///< The input that stands for the source.
    QMap<QString, InputFile> files;

    /// The names of the images that a step keeps from frame to frame. One that the runner supplies for a
    /// single series has an empty name.
    QStringList stateOf(const StepEntry& step) const;
};

class Document {
public:
    Document();
    /// Takes the file's shape on trust: `load_chain` checks it. Throws Error.
    static Document read(const QString& path);
    /// Leaves bypassed steps out, and makes this the document's file. Throws Error.
    void save(const QString& path);
    WiredChain wire() const;
    /// The JSON of a chain from `wire`, for a file in that folder. With none, its paths are absolute.
    std::string json(const WiredChain& chain, const QString& folderPath) const;

    /// All of it, for a work file in that folder.
    QJsonObject toWork(const QDir& folder) const;
    /// `locate` gives the absolute path for one that the file has. Throws Error.
    static Document fromWork(const QJsonValue& json, const QDir& folder,
                             const std::function<QString(const QString&)>& locate);

    const QString& path() const { return path_; }
    bool isModified() const { return modified_ && !steps_.empty(); }
    void markSaved() { modified_ = false; }
    const std::vector<StepEntry>& steps() const { return steps_; }
    const QJsonArray& parameters() const { return parameters_; }
    const QMap<QString, InputFile>& files() const { return files_; }
    const QString& input() const { return input_; }
    /// Null if it was removed.
    const StepEntry* find(int id) const;
    /// "Step 2, gaussian"
    QString placeOf(int id) const;
    /// Of some of its steps, which may be wired.
    std::vector<StepResult> resultsOf(std::span<const StepEntry> steps) const;
    /// Where the relative paths in its steps start.
    const QString& folder() const { return folder_; }
    /// What the imaging library is to call the chain. It lies in `folder`.
    std::string nameInMessages() const { return absolute("the chain").toStdString(); }
    /// Of a path in a step.
    QString absolute(const QString& path) const;

    /// `what` is {"operation": ...} or {"file": ...}. Gives the step's id.
    int add(const QJsonObject& what, std::size_t position);
    void remove(int id);
    /// Takes the steps of another version of itself, and keeps its file.
    void restore(const Document& version);
    void move(int id, std::size_t position);
    void setBypassed(int id, bool bypassed);
    /// Takes the kernels that compiled, by their steps' ids, and gives new parameters their first arguments.
    /// True if any parameter changed.
    bool setKernels(const std::map<int, KernelOutline>& kernels);

    void setKey(int id, const QString& key, const QJsonValue& value);
    void setValue(int id, const Parameter& parameter, const QJsonValue& value);
    /// A cell of a table in place of a number, or with an undefined value a number again.
    void setCell(int id, const Parameter& parameter, const QJsonValue& cell);
    /// An image's name, `previousImage`, or empty for none.
    void setInput(int id, const Parameter& parameter, const QString& name);
    /// For an input, or for an image that is read and written, which becomes state.
    void setFile(int id, const Parameter& parameter, const InputFile& file);
    /// For one of the chain's own inputs, in all the steps that read it.
    void setFileOfInput(const QString& name, const InputFile& file) { files_[name] = file; }
    /// The name of what the first flat_field step reads as its "dark" or "flat"; empty if nothing.
    QString correctionInput(const QString& parameter) const;
    /// Gives that step a file for one of the two, and ticks it. Without such a step, the chain starts with
    /// one.
    void setCorrection(const QString& parameter, const InputFile& file);
    /// Makes an input read a channel of the source, given as a number from 0 or as a name.
    void setChannel(int id, const Parameter& parameter, const QJsonValue& channel);
    /// Changes a key of one of the chain's own parameters. An undefined value removes it.
    void setDeclared(const QString& name, const QString& key, const QJsonValue& value);
    /// Whether an optional output or table is written.
    void setWanted(int id, const Parameter& parameter, bool wanted);
    /// Whether an image that is read and written lasts from frame to frame.
    void setKept(int id, const Parameter& parameter, bool kept);
    /// An output's "format" or "size".
    void setOutputKey(int id, const Parameter& parameter, const QString& key, const QJsonValue& value);

private:
    StepEntry& edit(int id);
    /// The step's JSON with paths that start from that folder.
    QJsonObject rebased(const StepEntry& step, const QString& folderPath) const;
    QString freshName(const QString& wish) const;
    QString declare(const QString& wish, const QString& kind, bool optional = false);
    /// The chain's input that takes that channel of the source, which is declared if need be.
    QString inputForChannel(const QJsonValue& channel);
    void nameOutput(StepEntry& step, const Parameter& output, bool isMain);
    void connectNewInputs(StepEntry& step, const Parameters& before);
    void giveFirstArguments(StepEntry& step, const Parameters& before);
    /// In a chain from a file, writes `previousImage` wherever a step reads the image before it.
    void linkToPreviousImages();
    /// Fills `wired` with the steps that are not bypassed, with names in place of `previousImage`, and
    /// `aliases` with what is read in place of a bypassed step's output. Gives the last image's name.
    QString resolveNames(std::vector<StepEntry>& wired, QMap<QString, QString>& aliases) const;
    /// These two finish what `wire` began, on a copy of the document that holds only wired steps.
    void giveOutResult(const QString& lastImage);
    void nameSourceChannelAsInput();

    QString path_;
    QString folder_; ///< Where relative paths start.
    QJsonObject head_;
    QJsonArray parameters_;
    std::vector<StepEntry> steps_;
    QMap<QString, InputFile> files_;
    QString input_;
    QString result_;           ///< The declared output that goes to whichever step is last.
    bool handWritten_ = false; ///< Then its parameters keep their order.
    bool modified_ = false;
};

QJsonArray planesJson(const PlaneChoice& planes);
PlaneChoice planesFrom(const QJsonValue& json);
/// Changes each path in a step's JSON.
void changePaths(QJsonObject& step, const std::function<QString(const QString&)>& change);
/// Changes every mention of the images that `names` has keys for.
void renameImages(StepEntry& step, const QMap<QString, QString>& names);

} // namespace kernlight::viewer
