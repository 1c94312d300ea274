// What the workbench opens and saves.
#include "workbench.hpp"

#include "source_files.hpp"

#include <kernlight/imaging.hpp>
#include <kernlight/recorder.hpp>

#include <QFileInfo>
#include <QSet>

namespace kernlight::viewer {

void Workbench::postOpening(const Engine::Task& task)
{
    if (isRecording())
        return listener_.failed(QObject::tr("Stop the recording first."));
    ++openings_;
    handle(WorkbenchEvent::openingBegan);
    engine_.post([this, task] {
        std::function<void()> answer;
        try {
            answer = task();
        } catch (const std::exception& error) {
            answer = [this, text = QString(error.what())] { listener_.failed(text); };
        }
        return [this, answer] {
            if (--openings_ == 0)
                handle(WorkbenchEvent::openingEnded);
            answer();
            submit();
            listener_.changed(false);
        };
    });
}

void Workbench::takeSource(const std::shared_ptr<const Source>& source)
{
    QStringList opened;
    for (const std::string& file : source ? source->files : std::vector<std::string>())
        opened << QFileInfo(qt(file)).absoluteFilePath();
    isSourceReplaced_ = !paths_.isEmpty() && paths_ != opened;
    paths_ = opened;
    leftBehind_.clear();
    job_.selection = firstSelection(source);
    takeCamera({});
    job_.findsLevels = !areLevelsLocked_;
}

void Workbench::takeDocument(const Document& document)
{
    job_.document = document;
    history_ = {};
    isSourceReplaced_ = false;
    job_.show.clear();
    job_.findsLevels = !areLevelsLocked_;
    ++job_.version.edits;
    ++structure_;
    ++userEdits_;
}

void Workbench::openSource(const QStringList& paths, const SourceOptions& options)
{
    postOpening([=, this] {
        return [=, this, source = sourceOf(paths, options)] {
            takeSource(source);
            const bool isOnePath = paths.size() == 1 && !options.isNumbered;
            listener_.opened(isOnePath ? QFileInfo(paths.first()).absoluteFilePath() : QString());
        };
    });
}

void Workbench::openWork(const Work& work, const QString& path, const std::function<void()>& opened)
{
    postOpening([=, this] {
        return [=, this, source = sourceOf(work.paths, work.options)] {
            commandLine_.reset();
            takeSource(source);
            takeCamera(work.camera);
            takeDocument(work.document);
            job_.selection = work.selection;
            job_.selection.source = source;
            job_.show = work.show;
            job_.findsLevels = true;
            leftBehind_ = work.leftBehind;
            opened();
            listener_.opened(path);
        };
    });
}

void Workbench::saveWork(const QString& path, const QJsonObject& view, const QJsonObject& measuring)
{
    refuseInputs({path});
    keepCorrections(path);
    const std::shared_ptr<const Source>& source = job_.selection.source;
    writeWork(path, {paths_, source ? source->options : SourceOptions(), document(), job_.selection,
                     job_.show, view, measuring, job_.camera.choice});
    job_.document.markSaved();
    leftBehind_.clear();
    listener_.opened(path);
}

void Workbench::openChain(const QString& path)
{
    commandLine_.reset();
    readChain(path);
}

void Workbench::readChain(const QString& path)
{
    postOpening([=, this] {
        try {
            load_chain(engine_.session().device(), path.toStdString());
        } catch (const Error& error) {
            // A kernel that is broken or missing can be put right here.
            if (error.code() != Result::compile_error &&
                !(error.code() == Result::file_error && QFileInfo(path).isFile()))
                throw;
        }
        return [this, document = Document::read(path)] {
            takeDocument(document);
            listener_.opened(document.path());
        };
    });
}

void Workbench::saveChain(const QString& path)
{
    job_.document.save(path);
    listener_.changed(false);
    if (isRecording())
        return; // Frames would be lost while it compiles.
    engine_.post([=, this] {
        try {
            load_chain(engine_.session().device(), path.toStdString());
        } catch (const Error& error) {
            throw Error(error.code(),
                        std::string("The chain is saved, but will not run as it is. ") + error.what());
        }
        return [] {};
    });
}

void Workbench::refuseInputs(const QStringList& outputs) const
{
    QStringList inputs = paths_;
    if (const QString path = job_.camera.choice.path(); !path.isEmpty())
        inputs << (QFileInfo(path).isFile() ? qt(Recorder::files_of(path.toStdString())) : QStringList{path});
    if (const std::shared_ptr<const Source>& source = job_.selection.source)
        inputs << qt(source->reader->storage().other_files);
    for (const InputFile& own : document().files())
        inputs << own.path;
    QSet<QString> read;
    for (const QString& input : std::as_const(inputs))
        read << QFileInfo(input).canonicalFilePath();
    for (const QString& path : outputs)
        if (const QFileInfo file(path);
            file.exists() && (read.contains(file.canonicalFilePath()) || read.contains(file.canonicalPath())))
            throw Error(Result::invalid_argument,
                        "'" + path.toStdString() + "' is an input: give the result another name");
}

void Workbench::saveImage(const QString& path, const std::function<void(const QString&)>& saved)
{
    refuseInputs({path});
    engine_.post(
        [=, this, held = saves_] { return [saved, note = engine_.session().save(path)] { saved(note); }; });
}

} // namespace kernlight::viewer
