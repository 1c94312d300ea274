#include "native/cuda_source.hpp"

#include "early_start.hpp"
#include "native/headers.hpp"
#include "native/kernel_names.hpp"
#include "native/reflection.hpp"
#include "native/selection.hpp"

#include <kernlight/support/text.hpp>

#include <algorithm>

namespace kernlight::cuda {

using namespace support;
using Role = Declaration::Role;

namespace {

/// Not where a load could be moved above the wait, or where the source arranges early starts itself.
bool allows_early_start(TokenSpan tokens, int architecture)
{
    return architecture >= early_start_architecture && std::ranges::none_of(tokens, [](const Token& token) {
               return token.text.starts_with("__restrict") || token == "cudaGridDependencySynchronize" ||
                      token.text.find("griddepcontrol") != std::string_view::npos;
           });
}

Tokens with_early_start(TokenSpan tokens)
{
    Tokens result;
    bool in_head = false;
    int depth = 0;
    for (const Token& token : tokens) {
        result.push_back(token);
        depth += int{token == "("} - int{token == ")"};
        if (in_head && depth == 0 && token == "{") {
            result.push_back(token);
            result.back().text = wait_for_predecessor;
        }
        in_head = token == "__global__" || (in_head && (depth > 0 || (token != "{" && token != ";")));
    }
    return result;
}

} // namespace

class CudaSource::Parsed {
public:
    Parsed(const kit::ProgramText& program, const Compiler& compiler, int architecture)
        : compiler_(compiler), architecture_(architecture),
          tokens_(preprocess(source_, program, cuda_environment(compiler, architecture, dropped_))),
          declarations_(outline(source_, tokens_)), kernels_(find_kernels(source_, declarations_))
    {
        if (kernels_.empty())
            throw failure(program.name +
                          ":1: error: there is no kernel here; one starts with '__global__ void'");
    }

    const kit::Source& source() const { return source_; }
    std::span<const SourceKernel> kernels() const { return kernels_; }

    /// `arguments` are those of the one kernel, if it is a template.
    NativeModule build(std::span<const SourceKernel> wanted, TokenSpan arguments) const
    {
        Extras extras{cuda_options(compiler_), {}};
        std::string ending = "#line 1 \"knl_reflection\"\n" + std::string(reflection_prelude());
        for (const SourceKernel& kernel : wanted) {
            const std::string address = "&" + kernel.expression + joined(arguments, &Token::text, " ");
            const std::string type = "KnlSignature" + std::to_string(extras.names.size());
            // At the kernel's own line, which is then blamed for template arguments that do not suit it.
            const std::string alias = "using " + type + " = " + signature_type(address) + ";";
            Token line = *kernel.definition->shape.function;
            line.text = alias;
            ending += kit::render({&line, 1});
            extras.names.insert(extras.names.end(), {address, signature_expression(type)});
        }
        const std::vector<std::string> variables = variable_names();
        for (const std::string& variable : variables)
            extras.names.push_back("&::" + variable);

        Binary binary = compile(declarations_of(wanted), arguments, ending, extras);
        NativeModule module{std::move(binary.image), source_.explain(binary.log, "warning"), {}, {}};
        std::map<std::string, kit::NativeKernel> compiled;
        for (const kit::NativeKernel& entry : ptx_kernels(binary.ptx))
            compiled[entry.symbol] = entry;
        const ParameterReader reader(declarations_);
        auto symbol = binary.symbols.begin();
        for (const SourceKernel& kernel : wanted) {
            module.kernels.push_back(
                {kernel.name, symbol[0], reader.read(*kernel.definition, symbol[1]), compiled[symbol[0]].axes,
                 compiled[symbol[0]].uses & ~(starts_early_ ? 0 : kit::NativeKernel::early_start)});
            symbol += 2;
        }
        for (const std::string& variable : variables)
            module.variables[variable] = *symbol++;
        return module;
    }

private:
    std::vector<std::string> variable_names() const
    {
        std::vector<std::string> names;
        for (const Declaration& declaration : declarations_)
            if (declaration.role == Role::variable)
                for (const std::string_view name : declaration.variables)
                    names.push_back(declaration.scope + std::string(name));
        return names;
    }

    /// The kernels with their prototypes and specialisations.
    std::unordered_set<const Declaration*> declarations_of(std::span<const SourceKernel> wanted) const
    {
        const auto family = [](const Shape& shape) {
            return std::pair(shape.function->text, shape.is_template);
        };
        std::set<std::pair<std::string_view, bool>> families;
        for (const SourceKernel& kernel : wanted)
            families.insert(family(kernel.definition->shape));
        std::unordered_set<const Declaration*> found;
        for (const Declaration& declaration : declarations_)
            if (declaration.role == Role::kernel && families.contains(family(declaration.shape)))
                found.insert(&declaration);
        return found;
    }

    Binary compile(const std::unordered_set<const Declaration*>& kernels, TokenSpan arguments,
                   const std::string& ending, const Extras& extras) const
    {
        constexpr int most_attempts = 4;
        Selection selection(source_, declarations_);
        for (int attempt = 1;; ++attempt) {
            const Tokens selected = selection.select(kernels, arguments);
            const std::string text =
                kit::render(starts_early_ ? with_early_start(selected) : selected) + ending;
            Binary binary = compiler_.compile(text, architecture_, extras);
            if (binary.succeeded)
                return binary;
            std::vector<kit::Diagnostic> errors = source_.diagnostics(binary.log, "error");
            if (errors.empty()) // They are the assembler's, or in a header of the toolkit.
                throw failure(source_.files()[0].name + ":1: error: " + binary.log);
            if (is_about_reflection(errors[0]) && !arguments.empty())
                errors[0].text = "the arguments " + kit::spelled(arguments) + " do not suit this template";
            errors.erase(std::remove_if(errors.begin() + 1, errors.end(), is_about_reflection), errors.end());
            if (attempt == most_attempts || !selection.give_up(errors))
                throw failure(source_.explain(selection.with_causes(errors), "error"));
        }
    }

    Error failure(const std::string& text) const
    {
        const auto in_angles = [](const std::string& name) { return "<" + name + ">"; };
        return {Result::compile_error,
                dropped_.empty()
                    ? text
                    : text + "\nnote: these includes were left out, as not found or not for device code: " +
                          joined(dropped_, in_angles) + ". If a kernel needs one, give its folder with -I"};
    }

    const Compiler& compiler_;
    int architecture_;
    std::set<std::string> dropped_;
    kit::Source source_{kit::Syntax::cpp};
    Tokens tokens_;
    std::vector<Declaration> declarations_;
    std::vector<SourceKernel> kernels_;
    bool starts_early_ = allows_early_start(tokens_, architecture_);
};

CudaSource::CudaSource(const kit::ProgramText& program, const Compiler& compiler, int architecture)
    : parsed_(std::make_shared<Parsed>(program, compiler, architecture))
{
}

std::vector<std::string> CudaSource::files() const
{
    std::vector<std::string> names;
    for (const kit::SourceFile& file : parsed_->source().files())
        if (file.is_users)
            names.push_back(file.name);
    return names;
}

std::vector<std::string> CudaSource::kernel_names() const
{
    std::vector<std::string> names;
    for (const SourceKernel& kernel : parsed_->kernels())
        names.push_back(kernel.name);
    return names;
}

NativeModule CudaSource::build() const
{
    std::vector<SourceKernel> plain;
    for (const SourceKernel& kernel : parsed_->kernels())
        if (!kernel.definition->shape.is_template)
            plain.push_back(kernel);
    return parsed_->build(plain, {});
}

NativeModule CudaSource::build_instance(const std::string& name) const
{
    const Instance instance = find_instance(parsed_->kernels(), name);
    SourceKernel kernel = *instance.kernel;
    kernel.name.replace(kernel.name.find('<'), std::string::npos, kit::spelled(instance.arguments));
    return parsed_->build({&kernel, 1}, instance.arguments);
}

} // namespace kernlight::cuda
