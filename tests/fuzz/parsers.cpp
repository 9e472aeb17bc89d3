#include "tests/fuzz/parsers.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <cstring>
#include <stdexcept>

#include "core/strategy/move_list.hpp"
#include "core/strategy/reply.hpp"
#include "core/support/text.hpp"
#include "proofs/check/check.hpp"
#include "solver/api/internal/catalog.hpp"
#include "solver/engine/sweep/solution.hpp"

namespace notakto::fuzz {
namespace {

const Notation& notation_for(unsigned char choice) {
  static const std::vector<Notation> notations{
      Notation(Game(Rules::parse("3x3"))), Notation(Game(Rules::parse("3x3"), 3)),
      Notation(Game(Rules::parse("1x2"), 26)), Notation(Game(Rules::parse("8x8"))),
      Notation(Game(Rules::parse("3x3")), BitOrder::parse("7,6,5,8,0,4,1,2,3", 9))};
  return notations[choice % notations.size()];
}

void parse_position(const Notation& notation, std::string_view text) {
  if (std::ranges::any_of(printable(text), [](unsigned char c) { return c < ' ' || c == 0x7F; })) {
    throw std::logic_error("a control character got through");
  }
  const Position position = notation.read_position(text);
  if (notation.read_position(to_text(notation.game().rules(), position)) != position) {
    throw std::logic_error("a position does not survive being written");
  }
}

void parse_reply(const Notation& notation, std::string_view text) {
  Replies replies(notation.game().boards(), 1);
  const Position position = marked(notation.game().empty_position(), {0, 1});
  read_reply(notation,
             {.memory = text.find(':') == std::string_view::npos ? Memory::None : Memory::Token},
             position, text, 0, replies);
  notation.game().require_shape(replies.moves[0]);
}

void parse_toml(std::string_view text) {
  if (text.find("kind") == std::string_view::npos) {
    Rules::from_toml(TomlValue::parse(text, "game"), "game");
  } else {
    std::visit([](const auto& table) { parse_table(table.to_toml(""), "again"); },
               parse_table(text, "table"));
  }
}

/// The header's checksum is mended first, or no change would get past it.
void parse_solution(std::string_view bytes) {
  Words words(bytes.size() / sizeof(std::uint64_t));
  std::copy_n(bytes.data(), words.size() * sizeof(std::uint64_t),
              reinterpret_cast<char*>(words.data()));
  if (words.size() > 3 && words[2] > 3 && words[2] <= words.size()) {
    words[words[2] - 1] = checksum(std::span<const std::uint64_t>(words).first(words[2] - 1));
  }
  const File file(Descriptor(::memfd_create("solution", 0)), "solution");
  file.append(std::as_bytes(std::span(words)));
  try {
    const auto solution = Solution::open(fmt::format("/proc/self/fd/{}", file.descriptor()));
    std::ignore = solution->winning_moves(solution->from());
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the checker gets its turn regardless
  }
  check::confirm(std::as_bytes(std::span(words)));
}

}  // namespace

bool parse(std::string_view input) {
  if (input.size() < 2) return false;
  const Notation& notation = notation_for(input[1] - '0');
  const std::string_view text = input.substr(2);
  try {
    switch (input[0]) {
      case 'P':
        parse_position(notation, text);
        return true;
      case 'R':
        parse_reply(notation, text);
        return true;
      case 'T':
        parse_toml(text);
        return true;
      case 'M':
        parse_move_list(text, "list", notation);
        return true;
      case 'C':
        if (text.starts_with("NKTOSOLN")) return false;
        check::confirm(std::as_bytes(std::span(text)));
        return true;
      case 'S':
        parse_solution(text);
        return true;
      default:
        return false;
    }
  } catch (const Error&) {
    return false;
  } catch (const check::Invalid&) {
    return false;
  } catch (const check::Unreadable&) {
    return false;
  }
}

}  // namespace notakto::fuzz
