#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace notakto {

std::string_view trim(std::string_view text);
std::string_view without_byte_order_mark(std::string_view text);
std::string lower_case(std::string_view text);
void replace_all(std::string& text, std::string_view from, std::string_view to);
bool equals_ignoring_case(std::string_view a, std::string_view b);

/// Takes the next run of characters between `separators` off `text`; empty at the end.
std::string_view take_word(std::string_view& text, std::string_view separators);
std::vector<std::string_view> split_words(std::string_view text, std::string_view separators);
std::string join(const std::vector<std::string>& parts, std::string_view separator);

/// Decimal digits and nothing else.
std::optional<std::uint64_t> parse_number(std::string_view text);
/// "12M": bytes, with K, M, G and T as powers of 1024.
std::uint64_t parse_size(std::string_view text);

/// Escapes control characters and invalid UTF-8, so that users' text is safe to show.
std::string printable(std::string_view text);
/// `printable`, cut short and in quotes, for a message.
std::string quote(std::string_view text);
/// One argument for a POSIX shell.
std::string shell_word(std::string_view text);

std::string with_commas(std::uint64_t number);
/// "1 board", "1,024 boards".
std::string counted(std::uint64_t number, std::string_view noun);
std::string size_text(double bytes);
std::string duration_text(double seconds);
/// For an estimate: "roughly 3 days".
std::string rough_duration_text(double seconds);

}  // namespace notakto
