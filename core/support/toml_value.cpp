#include "core/support/toml_value.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <limits>
#include <sstream>

#include "core/support/fail.hpp"
#include "core/support/file.hpp"
#include "core/support/text.hpp"

namespace notakto {

struct TomlConverter {
  const std::string& file_name;

  [[nodiscard]] std::string place(const toml::source_region& source) const {
    return fmt::format("{}:{}:{}", file_name, source.begin.line, source.begin.column);
  }

  [[nodiscard]] TomlValue convert(const toml::node& node, std::string_view key, int depth) const {
    constexpr int kDeepest = 8;
    TomlValue value;
    value.place_ = place(node.source());
    value.key_ = key;
    if (depth > kDeepest) value.reject("values are nested too deeply");
    if (const auto* integer = node.as_integer()) {
      value.kind_ = TomlValue::Kind::Integer;
      value.integer_ = integer->get();
    } else if (const auto* text = node.as_string()) {
      value.kind_ = TomlValue::Kind::Text;
      value.text_ = text->get();
    } else if (const auto* list = node.as_array()) {
      value.kind_ = TomlValue::Kind::List;
      for (const auto& item : *list) value.children_.push_back(convert(item, key, depth + 1));
    } else if (const auto* table = node.as_table()) {
      value.kind_ = TomlValue::Kind::Table;
      for (const auto& [name, item] : *table) {
        value.children_.push_back(convert(item, name.str(), depth + 1));
      }
    }
    return value;
  }
};

TomlValue TomlValue::parse(std::string_view text, const std::string& file_name) {
  const TomlConverter converter{file_name};
  try {
    TomlValue root = converter.convert(toml::parse(text), "", 0);
    root.place_ = file_name;
    return root;
  } catch (const toml::parse_error& error) {
    fail("{}: {}", converter.place(error.source()), error.description());
  }
}

TomlValue TomlValue::load(const std::filesystem::path& path) {
  return parse(read_text_file(path, kLargestFile), path.string());
}

void TomlValue::reject(std::string_view cause) const { fail("{}: {}", place_, cause); }

const std::string& TomlValue::text() const {
  if (kind_ != Kind::Text) reject(fmt::format("{} needs text in quotes here", quote(key_)));
  return text_;
}

int TomlValue::integer(int least, int most, std::string_view what) const {
  if (kind_ != Kind::Integer) reject(fmt::format("{} must be a whole number", what));
  if (integer_ < least || integer_ > most) {
    reject(fmt::format("{} must be from {} to {}, not {}", what, least, most, integer_));
  }
  return static_cast<int>(integer_);
}

std::size_t TomlValue::choice(std::initializer_list<std::string_view> words) const {
  const auto* found = std::ranges::find(words, lower_case(trim(text())));
  if (found == words.end()) {
    reject(fmt::format("{} must be \"{}\", not {}", quote(key_), fmt::join(words, "\" or \""),
                       quote(text_)));
  }
  return found - words.begin();
}

const std::vector<TomlValue>& TomlValue::items() const {
  if (kind_ != Kind::List) reject(fmt::format("{} needs a list in [brackets] here", quote(key_)));
  return children_;
}

const std::vector<TomlValue>& TomlValue::entries() const {
  if (kind_ != Kind::Table) reject(fmt::format("{} must be a [table]", quote(key_)));
  return children_;
}

const TomlValue* TomlValue::find(std::string_view key) const {
  const TomlValue* found = nullptr;
  for (const TomlValue& entry : entries()) {
    if (!equals_ignoring_case(entry.key_, key)) continue;
    if (found != nullptr) entry.reject(fmt::format("'{}' is given twice", key));
    found = &entry;
  }
  return found;
}

const TomlValue& TomlValue::at(std::string_view key) const {
  const TomlValue* found = find(key);
  if (found == nullptr) reject(fmt::format("the key '{}' is missing", key));
  return *found;
}

void TomlValue::expect_version_1_with(std::initializer_list<std::string_view> keys) const {
  if (const TomlValue* version = find("version")) {
    const int number = version->integer(1, std::numeric_limits<int>::max(), "the version");
    if (number != 1) version->reject(fmt::format("version {} needs a newer notakto", number));
  }
  for (const TomlValue& entry : entries()) {
    const std::string key = lower_case(entry.key_);
    if (key != "version" && std::ranges::find(keys, key) == keys.end()) {
      entry.reject(fmt::format("unknown key {}; the keys are version, {}", quote(entry.key_),
                               fmt::join(keys, ", ")));
    }
  }
}

std::string toml_string(std::string_view text) {
  std::ostringstream out;
  out << toml::toml_formatter(toml::value<std::string>(printable(text)),
                              toml::format_flags::allow_unicode_strings);
  return out.str();
}

}  // namespace notakto
