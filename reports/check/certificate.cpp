// Reads a certificate. Nothing here judges it.
#include <algorithm>
#include <charconv>
#include <initializer_list>

#include "check.hpp"

namespace check {
namespace {

/// Hands out the words of one line at a time.
class Reader {
 public:
  explicit Reader(std::string_view text) : rest_(text) {}

  [[noreturn]] void fail(const std::string& cause) const {
    throw Unreadable("line " + std::to_string(number_) + ": " + cause);
  }

  /// The first word of the next line that has any.
  std::string_view next_line() {
    if (has_word()) fail("it has too many words");
    while (!has_word()) {
      if (rest_.empty()) fail("the file is cut short: the line 'end' is missing");
      line_ = rest_.substr(0, rest_.find('\n'));
      rest_.remove_prefix(std::min(rest_.size(), line_.size() + 1));
      ++number_;
    }
    return word();
  }

  Reader& expect(std::string_view keyword) {
    if (next_line() != keyword) fail("'" + std::string(keyword) + "' is expected");
    return *this;
  }

  bool has_word() {
    line_.remove_prefix(std::min(line_.size(), line_.find_first_not_of(" \t\r")));
    return !line_.empty();
  }

  std::string_view word() {
    if (!has_word()) fail("a word is missing");
    const std::string_view word = line_.substr(0, line_.find_first_of(" \t\r"));
    line_.remove_prefix(word.size());
    if (!std::ranges::all_of(word, [](char c) { return c > ' ' && c <= '~'; }))
      fail("it is not plain ASCII");
    return word;
  }

  std::string one_of(std::initializer_list<std::string_view> choices) {
    const std::string_view found = word();
    if (std::ranges::find(choices, found) == choices.end()) fail("it has an unknown word");
    return std::string(found);
  }

  [[nodiscard]] std::size_t number(std::string_view word, std::size_t least,
                                   std::size_t most) const {
    std::size_t value = 0;
    const auto [end, error] = std::from_chars(word.begin(), word.end(), value);
    if (error != std::errc() || end != word.end() || value < least || value > most) {
      fail("a number from " + std::to_string(least) + " to " + std::to_string(most) +
           " is expected");
    }
    return value;
  }

  std::size_t number(std::size_t least, std::size_t most) { return number(word(), least, most); }

  [[nodiscard]] Move move(std::string_view word, const Certificate& in) const {
    if (word.empty() || word[0] < 'A' || word[0] >= 'A' + static_cast<int>(in.boards))
      fail("a move is expected");
    return {.board = static_cast<std::size_t>(word[0] - 'A'),
            .cell = number(word.substr(1), 0, in.rules.cells - 1)};
  }

  Position position(const Certificate& in) {
    std::string signs(word());
    std::erase(signs, '/');
    Position boards(std::max<std::size_t>(in.boards, 1));
    for (std::size_t i = 0; i < std::min(signs.size(), boards.size() * (in.rules.cells + 1)); ++i) {
      const std::size_t cell = i % (in.rules.cells + 1);
      if (signs[i] == 'X' && cell < in.rules.cells) boards[i / (in.rules.cells + 1)] |= bit(cell);
    }
    if (in.rules.text(boards) != signs) fail("a position of this game is expected");
    return boards;
  }

  void require_end() {
    if (has_word() || rest_.find_first_not_of(" \t\r\n") != std::string_view::npos)
      fail("text follows 'end'");
  }

 private:
  std::string_view rest_;
  std::string_view line_;
  std::size_t number_ = 0;
};

constexpr std::size_t kLastElement = 511;

void read_header(Reader& reader, Certificate& into) {
  Rules& rules = into.rules;
  if (reader.expect("notakto-certificate").word() != "1")
    reader.fail("this version needs a newer notakto-check");
  into.strategy = reader.expect("strategy").word();
  rules.name = reader.expect("game").word();
  rules.cells = reader.expect("cells").number(1, 64);
  std::string_view keyword = reader.next_line();
  for (; keyword == "line"; keyword = reader.next_line()) {
    Board& line = rules.lines.emplace_back();
    while (reader.has_word()) line |= bit(reader.number(0, rules.cells - 1));
  }
  if (keyword != "boards") reader.fail("'boards' is expected");
  const std::string_view boards = reader.word();
  into.boards = boards == "any" ? 0 : reader.number(boards, 1, 26);
  rules.fill_dead = reader.expect("dead-boards").one_of({"filled", "kept"}) == "filled";
  into.memory = reader.expect("memory").one_of({"none", "last-move", "token"});
  into.start = reader.expect("start").position(into);
  into.claim = reader.expect("claim").one_of({"wins", "reachable", "optimal", "everywhere"});
  into.seats = reader.expect("seats").one_of({"first", "second", "both"});
  into.verdict = reader.expect("verdict").one_of({"proved", "refuted"});
}

void read_answer(Reader& reader, Certificate& into) {
  const State state{.seat = reader.one_of({"first", "second", "-"}),
                    .position = reader.position(into),
                    .last = std::string(reader.word()),
                    .token = std::string(reader.word())};
  Answer answer;
  std::string_view item = reader.word();
  answer.failed = item == "crash" || item == "garbage";
  for (bool more = !answer.failed && item != "resign"; more;) {
    const std::size_t colon = item.find(':');
    if ((colon != std::string_view::npos) != (into.memory == "token"))
      reader.fail("tokens go with memory token");
    answer.moves.emplace_back(reader.move(item.substr(0, colon), into),
                              into.memory == "token" ? item.substr(colon + 1) : "-");
    more = reader.has_word();
    if (more) item = reader.word();
  }
  if (!into.answers.emplace(into.key(state), answer).second)
    throw Invalid("two answers for " + into.key(state));
}

void read_walk_line(std::string_view keyword, Reader& reader, Certificate& into) {
  if (keyword == "answer") {
    read_answer(reader, into);
  } else if (keyword == "value") {
    const Position position = reader.position(into);
    const Value value{.won = reader.one_of({"won", "lost"}) == "won",
                      .distance = into.claim == "optimal" ? reader.number(1, 64 * into.boards) : 0};
    if (!into.values.try_emplace(into.rules.value_key(position), position, value).second) {
      throw Invalid("two values for " + into.rules.text(position));
    }
  } else if (keyword == "play" && !into.play) {
    std::vector<Move>& moves = into.play.emplace();
    while (reader.has_word()) moves.push_back(reader.move(reader.word(), into));
  } else {
    reader.fail("it has an unknown word");
  }
}

void read_induction_line(std::string_view keyword, Reader& reader, Certificate& into) {
  if (keyword == "element" && into.lost.size() <= kLastElement) {
    into.lost.push_back(reader.one_of({"won", "lost"}) == "lost");
    auto& row = into.products.emplace_back();
    while (reader.has_word()) row.push_back(reader.number(0, kLastElement));
  } else if (keyword == "label") {
    const Board board = reader.position(into).front();
    if (!into.labels.emplace(board, reader.number(0, kLastElement)).second)
      throw Invalid("a board has two labels");
  } else if (keyword == "type") {
    SumType type{reader.number(0, kLastElement), {}};
    while (reader.has_word()) type.second.insert(reader.number(0, kLastElement));
    into.types.insert(type);
  } else {
    reader.fail("it has an unknown word");
  }
}

}  // namespace

Certificate read_certificate(std::string_view text) {
  Reader reader(text.starts_with("\xEF\xBB\xBF") ? text.substr(3) : text);
  Certificate certificate;
  read_header(reader, certificate);
  for (std::string_view keyword = reader.next_line(); keyword != "end";
       keyword = reader.next_line()) {
    (certificate.boards == 0 ? read_induction_line : read_walk_line)(keyword, reader, certificate);
  }
  reader.require_end();
  return certificate;
}

std::string confirm(std::span<const std::byte> file) {
  const std::string_view text(reinterpret_cast<const char*>(file.data()), file.size());
  if (text.starts_with("NKTOSOLN")) return confirm_solution(file);
  Certificate certificate = read_certificate(text);
  certificate.rules.require_honest_name();
  return certificate.boards == 0 ? confirm_induction(certificate) : confirm_walk(certificate);
}

}  // namespace check
