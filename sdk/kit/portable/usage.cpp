// Finds mistakes with images before a launch. It follows an image only where it is passed by its own name;
// the prelude's checks on the device catch the rest.
#include "portable/declarations.hpp"

#include "portable/array_sizes.hpp"
#include "portable/repeated_draws.hpp"
#include "source/lexer.hpp"

#include <kernlight/support/text.hpp>

#include <algorithm>
#include <set>

namespace kernlight::kit {

namespace {

/// What a library function does with the image that is its first argument.
ImageUse use_by(const LibraryFunction& function, const Token& name)
{
    using Kind = LibraryFunction::Kind;
    const bool stores = function.kind == Kind::store;
    return {.store = stores || function.is_atomic() ? &name : nullptr,
            .single_channel_access = function.channels == 1 ? &name : nullptr,
            .extreme = function.kind == Kind::extreme ? &name : nullptr,
            .stored_channels = stores ? function.channels : 0,
            .loads_float2 = !stores && function.channels == 2,
            .reads = !stores,
            .adds_atomically = function.kind == Kind::add,
            .stored_type = stores ? function.type : Type::none,
            .has_other_access = function.kind != Kind::add};
}

/// A kernel that stores both integers and floats to one image gets floats, as C's arithmetic would give.
Type holding_both(Type a, Type b)
{
    static_assert(Type::none < Type::i32 && Type::i32 < Type::i64 && Type::i64 < Type::f32 &&
                  Type::f32 < Type::f64);
    return std::max(a, b);
}

class UsageFinder {
public:
    UsageFinder(const Source& source, const std::vector<Declaration>& declarations)
        : source_(source), array_bytes_(array_bytes(source, declarations))
    {
        for (const Declaration& declaration : declarations)
            if (!declaration.body.empty() && !functions_.emplace(declaration.name.text, &declaration).second)
                source.fail(declaration.name,
                            support::in_quotes(declaration.name.text) + " is defined twice");
    }

    std::map<std::string_view, Usage> run()
    {
        for (const auto& [name, function] : functions_)
            usage_of(*function, function->name);
        return std::move(found_);
    }

private:
    void check_depth(std::size_t depth, const Token& call) const
    {
        if (depth > 128)
            source_.fail(call, "calls are nested more than 128 deep", Result::limit_exceeded);
    }

    const Usage& usage_of(const Declaration& function, const Token& call)
    {
        const std::string_view name = function.name.text;
        if (const auto known = found_.find(name); known != found_.end())
            return known->second;
        if (!open_.insert(name).second)
            source_.fail(call,
                         support::in_quotes(name) + " calls itself: recursion is not supported, use a loop");
        check_depth(open_.size(), call);
        Usage usage = scan(function);
        open_.erase(name);
        return found_[name] = std::move(usage);
    }

    Usage scan(const Declaration& function)
    {
        const TokenSpan body = function.body;
        Usage usage{.parameters = std::vector<ImageUse>(function.parameters.size()),
                    .inlined_tokens = body.size(),
                    .array_bytes = array_bytes_.at(function.name.text)};
        std::map<std::string_view, ImageUse*> images;
        for (std::size_t index = 0; index < function.parameters.size(); ++index) {
            const TokenSpan all = function.parameters[index];
            const TokenSpan words(all.begin(), std::find(all.begin(), all.end(), "="));
            if (words.size() > 1 && words[words.size() - 2] == "Image")
                images[words.back().text] = &usage.parameters[index];
        }

        std::set<const Token*> followed; // The images that stand as arguments of known functions.
        for (std::size_t at = 1; at + 2 < body.size(); ++at) {
            const Token& word = body[at];
            usage.may_branch = usage.may_branch || is_one_of(word.text, "if / /=");
            if (!word.is_identifier())
                continue;
            usage.has_loop = usage.has_loop || is_one_of(word.text, "for while goto");
            if (word == "local" && is_address_space(body, at) && !usage.group_feature)
                usage.group_feature = &word;
            if (body[at + 1] == "." && body[at + 2] == "channels" && images.contains(word.text))
                images[word.text]->looks_at_channels = true;
            if (images.contains(word.text) && body[at + 1] != "." && !followed.contains(&word))
                images[word.text]->has_other_access = true;
            if (body[at + 1] != "(")
                continue;

            const std::vector<ImageUse> uses = follow_call(word, usage);
            if (word == "inside")
                followed.insert(&body[at + 2]);
            if (uses.empty())
                continue;
            const auto arguments =
                split_at_commas(body.subspan(at + 2, closing_bracket(body, at + 1) - at - 2));
            for (std::size_t index = 0; index < std::min(arguments.size(), uses.size()); ++index)
                if (arguments[index].size() == 1 && images.contains(arguments[index][0].text)) {
                    merge(*images[arguments[index][0].text], uses[index]);
                    followed.insert(arguments[index].data());
                }
        }
        draws_.check(function);
        for (const auto& [name, use] : images)
            use->covers =
                use->store && !functions_.contains("here") && stores_every_pixel(body, *use->store, name);
        return usage;
    }

    /// Adds the called function to `usage`, and gives what it does with its parameters.
    std::vector<ImageUse> follow_call(const Token& name, Usage& usage)
    {
        const auto own = functions_.find(name.text);
        if (own == functions_.end()) {
            const LibraryFunction* function = find_function(name.text);
            if (function && function->kind == LibraryFunction::Kind::group && !usage.group_feature)
                usage.group_feature = &name;
            usage.may_branch = usage.may_branch || (function && function->is_maths());
            usage.prints = usage.prints || name == "printf";
            if (!function || !function->takes_image())
                return {};
            return {use_by(*function, name)};
        }
        const Usage& callee = usage_of(*own->second, name);
        usage.group_feature = usage.group_feature ? usage.group_feature : callee.group_feature;
        usage.has_loop = usage.has_loop || callee.has_loop;
        usage.prints = usage.prints || callee.prints;
        usage.may_branch = usage.may_branch || callee.may_branch;
        // The callee may have been scanned earlier, so the open calls do not show the whole depth.
        usage.depth = std::max(usage.depth, callee.depth + 1);
        check_depth(usage.depth, name);
        usage.array_bytes += callee.array_bytes;
        usage.inlined_tokens += callee.inlined_tokens;
        if (usage.inlined_tokens > max_source_bytes)
            source_.fail(name, "with its helpers inlined, this is past the limit of 4 million tokens",
                         Result::limit_exceeded);
        return callee.parameters;
    }

    static void merge(ImageUse& use, const ImageUse& more)
    {
        use.store = use.store ? use.store : more.store;
        use.single_channel_access =
            use.single_channel_access ? use.single_channel_access : more.single_channel_access;
        use.extreme = use.extreme ? use.extreme : more.extreme;
        use.stored_channels = std::max(use.stored_channels, more.stored_channels);
        use.loads_float2 = use.loads_float2 || more.loads_float2;
        use.stored_type = holding_both(use.stored_type, more.stored_type);
        use.has_other_access = use.has_other_access || more.has_other_access;
        use.reads = use.reads || more.reads;
        use.adds_atomically = use.adds_atomically || more.adds_atomically;
        use.looks_at_channels = use.looks_at_channels || more.looks_at_channels;
    }

    const Source& source_;
    DrawChecker draws_{source_};
    std::map<std::string_view, double> array_bytes_;
    std::map<std::string_view, const Declaration*> functions_;
    std::map<std::string_view, Usage> found_;
    std::set<std::string_view> open_;
};

} // namespace

std::map<std::string_view, Usage> find_usage(const Source& source,
                                             const std::vector<Declaration>& declarations)
{
    return UsageFinder(source, declarations).run();
}

} // namespace kernlight::kit
