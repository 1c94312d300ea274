#include "camera_features.hpp"

#include <kernlight/support/boundary.hpp>
#include <kernlight/support/text.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace kernlight::core {

using namespace support;

namespace {

/// The name that is spelled just so, or else one that differs only in case, or else the end.
auto find_name(const std::vector<std::string>& names, std::string_view wanted)
{
    const auto exact = std::ranges::find(names, wanted);
    return exact != names.end() ? exact : std::ranges::find(names, in_lower_case(wanted), in_lower_case);
}

std::vector<std::string> choices_of(const FeatureInfo& feature)
{
    const std::vector<std::string_view> choices = split_at(feature.choices, "|");
    return {choices.begin(), choices.end()};
}

/// Without an exponent where it is whole.
std::string plain_text(double number)
{
    const bool is_whole = std::abs(number) < 0x1p63 && number == std::floor(number);
    return is_whole ? std::to_string(static_cast<std::int64_t>(number)) : number_text(number);
}

[[noreturn]] void refuse_value(const FeatureInfo& feature, const std::string& value)
{
    std::string takes = "from " + plain_text(feature.minimum) + " to " + plain_text(feature.maximum) +
                        (feature.unit[0] ? " " : "") + feature.unit;
    if (feature.type == FeatureType::integer)
        takes = "a whole number " + takes +
                (feature.increment > 1 ? " in steps of " + plain_text(feature.increment) : "");
    else if (feature.type == FeatureType::real)
        takes = "a number " + takes;
    else if (feature.type == FeatureType::boolean)
        takes = "true or false";
    else if (feature.type == FeatureType::choice)
        takes = "one of " + joined(choices_of(feature));
    else
        takes = "a text of up to " + std::to_string(sizeof(feature.text) - 1) + " bytes";
    refuse(std::string("the camera's ") + feature.name + " must be " + takes + ", not " + value);
}

double number_in(const FeatureInfo& feature, std::string_view text)
{
    if (feature.type == FeatureType::boolean) {
        const std::string word = in_lower_case(text);
        if (word == "true" || word == "on")
            return 1;
        if (word == "false" || word == "off")
            return 0;
    }
    double number = 0;
    const char* const end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data() + text.starts_with('+'), end, number);
    if (error != std::errc() || stop != end)
        refuse_value(feature, in_quotes(text));
    return number;
}

double checked_number(const FeatureInfo& feature, double number)
{
    if (feature.type == FeatureType::command)
        return 1;
    const bool is_within = number >= feature.minimum && number <= feature.maximum;
    const double step = feature.increment;
    if (feature.type == FeatureType::real && is_within)
        return step > 0 ? std::min(number - std::remainder(number - feature.minimum, step), feature.maximum)
                        : number;
    const bool is_on_step =
        number == std::floor(number) && (step <= 1 || std::fmod(number - feature.minimum, step) == 0);
    if ((feature.type == FeatureType::integer || feature.type == FeatureType::boolean) && is_within &&
        is_on_step)
        return number;
    refuse_value(feature, plain_text(number));
}

} // namespace

CameraFeatures::CameraFeatures(ICameraDriver& driver) : driver_(driver)
{
    while (*driver.feature_name(count()))
        names_.emplace_back(driver.feature_name(count()));
}

std::uint32_t CameraFeatures::index_of(std::string_view name) const
{
    if (const auto found = find_name(names_, name); found != names_.end())
        return static_cast<std::uint32_t>(found - names_.begin());
    // A real camera has hundreds.
    constexpr std::size_t most_named = 40;
    std::vector<std::string> named = names_;
    if (named.size() > most_named) {
        const std::string start = in_lower_case(name.substr(0, 4));
        std::erase_if(named,
                      [&](const std::string& own) { return in_lower_case(own).find(start) == own.npos; });
        named.resize(std::min(named.size(), most_named));
    }
    const std::string among = named.size() == names_.size() ? ""
                                                            : std::to_string(names_.size()) + " features" +
                                                                  (named.empty() ? "" : ", among them ");
    throw Error(Result::not_found, "the camera has no feature " + in_quotes(name) + "; it has " +
                                       (names_.empty() ? "none" : among + joined(named)));
}

FeatureInfo CameraFeatures::get(std::uint32_t index, bool is_started) const
{
    if (index >= count())
        refuse("the camera has " + std::to_string(count()) + " features, so none at index " +
               std::to_string(index));
    FeatureInfo feature;
    check(driver_.get_feature(index, &feature), &driver_);
    if (is_started && (feature.flags & FeatureInfo::needs_stop))
        feature.flags &= ~FeatureInfo::writable;
    if (feature.type == FeatureType::integer)
        feature.increment = std::max(feature.increment, 1.0);
    if (feature.type == FeatureType::boolean) {
        feature.minimum = 0;
        feature.maximum = 1;
    }
    if (feature.type == FeatureType::command || (feature.flags & FeatureInfo::no_value)) {
        feature.number = 0;
        feature.text[0] = '\0';
    } else if (feature.type == FeatureType::boolean) {
        copy_text(feature.text, feature.number != 0 ? "true" : "false");
    } else if (!feature.text[0] &&
               (feature.type == FeatureType::integer || feature.type == FeatureType::real)) {
        copy_text(feature.text, plain_text(feature.number));
    }
    return feature;
}

FeatureInfo CameraFeatures::writable(std::uint32_t index, bool is_started) const
{
    const FeatureInfo feature = get(index, is_started);
    if (!(feature.flags & FeatureInfo::writable))
        refuse("the camera's " + names_[index] +
               (is_started && (feature.flags & FeatureInfo::needs_stop)
                    ? " cannot be changed while it runs: stop it first"
                    : " cannot be set: it is read-only, or another feature locks it"));
    return feature;
}

void CameraFeatures::set(std::string_view name, std::string_view text, bool is_started) const
{
    const std::uint32_t index = index_of(name);
    const FeatureInfo feature = writable(index, is_started);
    if (feature.type != FeatureType::text) {
        text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
        text = text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
    }
    std::string word;
    double number = 0;
    if (feature.type == FeatureType::choice) {
        const std::vector<std::string> choices = choices_of(feature);
        const auto choice = find_name(choices, text);
        if (choice == choices.end())
            refuse_value(feature, in_quotes(text));
        word = *choice;
    } else if (feature.type == FeatureType::text) {
        if (text.size() >= sizeof(feature.text))
            refuse_value(feature, "one of " + std::to_string(text.size()));
        word = text;
    } else {
        number = checked_number(feature, feature.type == FeatureType::command ? 1 : number_in(feature, text));
    }
    check(driver_.set_feature(index, number, word.c_str()), &driver_);
}

void CameraFeatures::set(std::string_view name, double number, bool is_started) const
{
    const std::uint32_t index = index_of(name);
    check(driver_.set_feature(index, checked_number(writable(index, is_started), number), ""), &driver_);
}

std::string CameraFeatures::text_of(const char* name) const
{
    const auto index = static_cast<std::uint32_t>(std::ranges::find(names_, name) - names_.begin());
    FeatureInfo feature;
    return index < count() && driver_.get_feature(index, &feature) == Result::ok ? feature.text : "";
}

std::string CameraFeatures::awaited_trigger() const
{
    if (text_of("TriggerMode") != "On")
        return {};
    const std::string source = text_of("TriggerSource");
    return "it waits for a trigger" + (source.empty() ? "" : " from " + source) + ". " +
           (source == "Software" ? "Execute TriggerSoftware" : "Check the signal") +
           ", or set TriggerMode to Off";
}

} // namespace kernlight::core
