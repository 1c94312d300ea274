// A pixel's place is a Point. If every Point comes from here(), or from at() with another Point's z, and z is
// used for nothing else, then the kernel cannot tell one slice from another. Whatever is not plainly so
// counts as unknown.
#include "reach.hpp"

#include <QRegularExpression>
#include <QSet>

#include <algorithm>

namespace kernlight::cli {

namespace {

bool is_among(const QString& word, std::initializer_list<const char*> words)
{
    return std::ranges::any_of(words, [&](const char* other) { return word == QLatin1String(other); });
}

class Words {
public:
    Words(const std::string& source, const std::string& kernel)
    {
        static const QRegularExpression splice(R"(\\(\r\n?|\n))");
        static const QRegularExpression token(
            R"(//[^\r\n]*|/\*[\s\S]*?\*/|#\s*include[^\r\n]*|(\.?\d[\w.]*|\w+|->|##|"[^"\r\n]*"|\S))");
        for (auto matches = token.globalMatch(
                 QString::fromLatin1(source.c_str(), qsizetype(source.size())).remove(splice));
             matches.hasNext();)
            if (const QString word = matches.next().captured(1); !word.isEmpty())
                words_.append(word);
        if (!kernel.empty())
            drop_kernels_but(QString::fromStdString(kernel));
        for (qsizetype index = 0; index < words_.size(); ++index) {
            if (words_[index] == "Point")
                points_.insert(word(index + 1));
            if (words_[index] == "float4")
                colours_.insert(word(index + 1));
        }
    }

    Reach reach()
    {
        Reach reach = Reach::pixel;
        for (qsizetype index = 0; index < words_.size(); ++index) {
            if (!keeps_to_slice(index))
                return Reach::unknown;
            if (is_among(words_[index], {"at", "sample", "sample4"}) || moves_point(index))
                reach = Reach::slice;
        }
        return reach;
    }

private:
    QString word(qsizetype index) const { return words_.value(index); }

    /// The first of `ends` from `index` on that is not inside further brackets.
    qsizetype next(qsizetype index, std::initializer_list<const char*> ends) const
    {
        for (int depth = 0; index < words_.size() && (depth > 0 || !is_among(words_[index], ends)); ++index)
            depth += is_among(words_[index], {"(", "{"}) - is_among(words_[index], {")", "}"});
        return index;
    }

    bool holds(qsizetype first, qsizetype end, std::initializer_list<const char*> any) const
    {
        while (first < end && !is_among(word(first), any))
            ++first;
        return first < end;
    }

    void drop_kernels_but(const QString& name)
    {
        QHash<QString, int> uses;
        for (const QString& each : std::as_const(words_))
            ++uses[each];
        // With no such word, a macro makes the name.
        if (!uses.contains(name))
            return;
        QStringList kept;
        for (qsizetype index = 0; index < words_.size(); ++index) {
            const QString own = word(index) == "kernel" ? word(next(index, {"void"}) + 1) : name;
            if (own != name && uses.value(own) == 1)
                index = next(next(index, {"{"}) + 1, {"}"});
            else
                kept.append(words_[index]);
        }
        words_ = kept;
    }

    bool is_colour(qsizetype index) const
    {
        return colours_.contains(word(index)) && !points_.contains(word(index));
    }

    /// Whether the call's last argument is the z of a Point, which is then allowed.
    bool passes_z_on(qsizetype call)
    {
        const qsizetype end = next(call + 2, {")"});
        const bool of_name =
            word(end - 4) == "," && points_.contains(word(end - 3)) && !colours_.contains(word(end - 3));
        const bool of_here = word(end - 6) == "," && word(end - 5) == "here";
        passed_on_.insert(end - 1);
        return word(call + 1) == "(" && word(end - 2) == "." && word(end - 1) == "z" && (of_name || of_here);
    }

    /// A parameter, a function's result, or a variable that starts as a copy of another Point.
    bool declares_plain_point(qsizetype type) const
    {
        if (word(type + 2) == "=")
            return !holds(type, next(type, {";"}), {"{"}) && word(next(type, {",", ";"})) == ";";
        return word(type - 1) != "typedef" && word(type + 1) != ")" &&
               is_among(word(type + 2), {",", ")", "("});
    }

    bool keeps_to_slice(qsizetype index)
    {
        const QString& own = words_.at(index);
        if (own == "z")
            return passed_on_.contains(index) || (word(index - 1) == "." && is_colour(index - 2));
        if (is_among(own, {"at", "sample", "sample4"}))
            return passes_z_on(index);
        if (own == "Point")
            return declares_plain_point(index);
        if (own == "{") // CUDA takes a bare list of numbers for a Point.
            return !is_among(word(index - 1), {"(", "return"}) &&
                   (word(index - 1) != "," || word(index - 2) == "}") &&
                   !(word(index - 1) == "=" && points_.contains(word(index - 2)));
        if (own == "extent")
            return word(index + 3) == "." && is_among(word(index + 4), {"x", "y"});
        if (own == "kernel")
            return !holds(index, next(index, {"{"}), {"*"});
        if (own == "&") // Through its address, a Point could become anything.
            return !points_.contains(word(index + 1)) || word(index + 2) == ".";
        return !is_among(own, {"depth", "inside", "any_size", "group_size", "union", "->", "##"});
    }

    /// Whether a Point's x or y is assigned to.
    bool moves_point(qsizetype index) const
    {
        if (word(index + 1) != "." || !points_.contains(word(index)))
            return false;
        const QString before = word(index - 2) + word(index - 1);
        const QString after = word(index + 3) + word(index + 4);
        const bool compares = is_among(after, {"==", "<=", ">=", "!="});
        return is_among(before, {"++", "--"}) || is_among(after, {"++", "--", "<<", ">>"}) ||
               word(index - 1) == "&" || (!compares && (word(index + 3) == "=" || word(index + 4) == "="));
    }

    QStringList words_;
    QSet<QString> points_;
    QSet<QString> colours_;
    QSet<qsizetype> passed_on_;
};

} // namespace

Reach reach_of(const std::string& source, const std::string& kernel)
{
    return Words(source, kernel).reach();
}

} // namespace kernlight::cli
