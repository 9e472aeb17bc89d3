#include "solver/bot/console/wording.hpp"

#include <algorithm>
#include <cctype>
#include <memory>
#include <regex>
#include <span>

#include "core/support/fail.hpp"
#include "core/support/text.hpp"
#include "core/support/utf8.hpp"

namespace notakto::console {
namespace {

// Each list has a space before and after every word.
constexpr std::string_view kOwnSubjects =
    " i my computer computers ai cpu bot machine opponent program engine comp pc robot player ";
constexpr std::string_view kOtherSubjects = " you your yours human enter type press please ";
constexpr std::string_view kVerbs =
    " play plays played playing move moves moved mark marks marked marking take takes took taking "
    "choose chooses chose chosen choice pick picks picked place places placed placing put puts go "
    "goes went going select selects selected turn crosses start starts open opens begin begins "
    "answer answers reply replies respond responds ";
constexpr std::string_view kCommands = " play mark take choose pick place put select make ";
constexpr std::string_view kFillers =
    " : a board grid row column col "
    "on at in into to with for of the an x is was its his her their my has have will ll s just "
    "now then and cell square position pos spot space field box slot index number no ";
/// Each is also taken by `take_move`.
constexpr std::string_view kPlaces = " cell square position spot space field box slot row board ";
/// No move follows the first in its sentence, and none stands just before the second.
constexpr std::string_view kOtherTopics =
    " available free legal valid possible remaining options history score scores hint depth "
    "considering tip level ";
constexpr std::string_view kUnits = " points seconds second ms nodes positions wins ";
constexpr std::string_view kRegions = " centre center middle corner edge ";
constexpr std::string_view kBeforeExample = " eg example ex like such format ";
constexpr std::string_view kVerdicts =
    " win wins won winner lose loses lost loser resign resigns resigned concede concedes surrender "
    "surrenders forfeit forfeits congratulations congrats ";

bool is_among(std::string_view word, std::string_view list) {
  for (std::size_t at = list.find(word); at != std::string_view::npos; at = list.find(word, at + 1))
    if (list[at - 1] == ' ' && list[at + word.size()] == ' ') return true;
  return false;
}

bool is_letter(char sign) { return std::isalpha(static_cast<unsigned char>(sign)) != 0; }
bool is_digit(char sign) { return sign >= '0' && sign <= '9'; }

/// A word, a number, a letter with a number, or one of the signs ": - .", in lower case.
struct Token {
  std::string word;
  std::optional<int> number;

  [[nodiscard]] bool is_number() const { return number && word.empty(); }
  [[nodiscard]] bool is_square() const { return number && word.size() == 1; }
};

/// Full stops part sentences, but not "e.g." or "0.5".
std::vector<Token> tokens_of(std::string_view text) {
  constexpr std::size_t kMostDigits = 6;
  std::string line = lower_case(text);
  for (const auto& [from, to] : {std::pair{"e.g.", "eg"}, {"–", "-"}, {"->", ":"}, {"=", ":"}}) {
    replace_all(line, from, to);
  }
  std::vector<Token> tokens;
  for (std::size_t i = 0; i < line.size();) {
    const std::size_t start = i;
    while (i < line.size() && is_letter(line[i])) ++i;
    const std::size_t digits = i;
    while (i < line.size() && is_digit(line[i])) ++i;
    if (i != start) {
      Token& token = tokens.emplace_back(Token{.word = line.substr(start, digits - start)});
      if (i != digits)
        token.number = std::stoi(line.substr(digits, std::min(i - digits, kMostDigits)));
      continue;
    }
    const char sign = line[i++];
    const bool is_before_digit = i < line.size() && is_digit(line[i]);
    if (sign == ':') tokens.push_back({.word = ":"});
    if (sign == '-' || (sign == '.' && is_before_digit)) {
      tokens.push_back({.word = "-"});
    } else if (sign == '.' || sign == '!' || sign == '?' || sign == ';') {
      tokens.push_back({.word = "."});
    }
  }
  return tokens;
}

using Tokens = std::span<const Token>;

bool has(const Token& token, std::string_view list) {
  return !token.number && is_among(token.word, list);
}

/// Leaves out what holds a number but no move: ranges, examples, "Player 1" and "Move 3:".
std::vector<Token> without_asides(Tokens tokens) {
  const auto word_at = [&](std::size_t i) -> std::string_view {
    return i < tokens.size() ? std::string_view(tokens[i].word) : " ";
  };
  const auto number_at = [&](std::size_t i) { return i < tokens.size() && tokens[i].number; };
  std::vector<Token> kept;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const Token& token = tokens[i];
    if (!token.word.empty() && is_among(token.word, kBeforeExample)) break;
    const bool numbers_next = number_at(i + 1) && word_at(i + 1).empty();
    if (token.number && (word_at(i + 1) == "-" || word_at(i + 1) == "to") && number_at(i + 2)) {
      i += 2;
    } else if (token.number &&
               (token.word == "player" || (token.word == "p" && word_at(i + 1) == ":"))) {
      kept.push_back({.word = "player"});
    } else if (numbers_next &&
               (token.word == "player" || token.word == "round" || token.word == "game" ||
                token.word == "turn" || (token.word == "move" && word_at(i + 2) == ":"))) {
      kept.push_back(token);
      ++i;
    } else {
      kept.push_back(token);
    }
  }
  return kept;
}

/// The parts of a move that have a label of their own: "board B", "board 2" or "column 3".
struct Labelled {
  std::optional<int> letter;
  std::optional<int> board;
  std::optional<int> column;

  bool take(const Token& label, const Token& value) {
    const bool is_board = has(label, " board grid ");
    if (is_board && !value.number && value.word.size() == 1 && is_letter(value.word[0])) {
      letter = value.word[0] - 'a';
    } else if (value.is_number() && (is_board || has(label, " column col "))) {
      (is_board ? board : column) = value.number;
    } else {
      return false;
    }
    return true;
  }
};

/// The move that `tokens` begin with, after any words that only lead up to it. It takes them off.
std::optional<Spoken> take_move(Tokens& tokens) {
  Spoken move;
  Labelled parts;
  for (; !tokens.empty(); tokens = tokens.subspan(1)) {
    const Token& token = tokens.front();
    if (tokens.size() > 1 && parts.take(token, tokens[1])) {
      tokens = tokens.subspan(1);
    } else if (token.is_number() || (token.is_square() && move.numbers.empty())) {
      if (token.is_square()) parts.letter = token.word[0] - 'a';
      move.numbers.push_back(token.number.value_or(0));
    } else if (!has(token, kFillers) && !(move.numbers.empty() && has(token, kVerbs))) {
      break;
    }
  }
  move.letter = parts.letter;
  if (move.numbers.empty()) return std::nullopt;
  if (parts.board) move.numbers.insert(move.numbers.begin(), *parts.board);
  if (parts.column) move.numbers.push_back(*parts.column);
  if (move.letter) move.text += static_cast<char>('A' + *move.letter);
  move.text += fmt::format("{}", fmt::join(move.numbers, " "));
  return move;
}

/// A letter with a number is a move wherever it is not the player's. A bare number must follow a
/// verb, or the program's name and then a colon or a word such as "cell".
void listen_to_sentence(Tokens tokens, std::vector<Spoken>& moves) {
  bool is_own = !has(tokens.front(), kCommands);
  bool was_named = false;
  while (!tokens.empty()) {
    const Token& token = tokens.front();
    const bool is_named = has(token, kOwnSubjects);
    was_named |= is_named;
    is_own = is_named || (is_own && !has(token, kOtherSubjects));
    const bool leads_in =
        has(token, kVerbs) || (is_named && tokens.size() > 1 && tokens[1].word == ":");
    const bool begins_move = token.is_square() || (was_named && has(token, kPlaces));
    if (!is_own || !begins_move) tokens = tokens.subspan(1);
    if (!is_own || !(leads_in || begins_move)) continue;
    if (std::optional<Spoken> move = take_move(tokens)) moves.push_back(std::move(*move));
  }
}

/// Each as far as it may be about a move.
void for_each_sentence(std::string_view screen, const std::function<void(Tokens)>& take) {
  constexpr int kShortestRemark = 10;
  for (const std::string_view line : split_words(screen, "\n")) {
    if (std::ranges::none_of(line, is_digit) &&
        std::ranges::count_if(line, is_letter) < kShortestRemark)
      continue;
    const std::vector<Token> tokens = without_asides(tokens_of(line));
    // A row of a drawing may label its cells, but has no words.
    const auto is_sign = [](const Token& token) { return token.word.size() < 2; };
    if (tokens.size() > 1 && std::ranges::all_of(tokens, is_sign)) continue;
    for (auto start = tokens.begin(); start != tokens.end();) {
      const auto end = std::ranges::find(start, tokens.end(), ".", &Token::word);
      auto last =
          std::find_if(start, end, [](const Token& token) { return has(token, kOtherTopics); });
      const auto is_measure = [](const Token& one, const Token& next) {
        return one.number && has(next, kUnits);
      };
      last = std::adjacent_find(start, last, is_measure);
      if (start != last) take({start, last});
      start = end == tokens.end() ? end : end + 1;
    }
  }
}

std::vector<Spoken> listen_to_words(std::string_view screen) {
  std::vector<Spoken> moves;
  for_each_sentence(screen, [&](Tokens tokens) { listen_to_sentence(tokens, moves); });
  return moves;
}

Listener listener_with(std::string pattern) {
  // The regular expressions of C++ recurse for each character.
  static constexpr std::size_t kMostMatched = 2000;
  constexpr std::string_view kAnyCase = "(?i)";
  const bool takes_any_case = pattern.starts_with(kAnyCase);
  std::shared_ptr<const std::regex> expression;
  try {
    pattern = std::regex_replace(pattern, std::regex(R"(^\(\?i\)|(\()\?P?<\w+>)"), "$1");
    expression = std::make_shared<std::regex>(
        pattern,
        takes_any_case ? std::regex::icase | std::regex::ECMAScript : std::regex::ECMAScript);
  } catch (const std::regex_error& error) {
    fail("{}: {} is no regular expression ({})", Setting::MovePattern, quote(pattern),
         error.what());
  }
  return [expression](std::string_view screen) {
    screen.remove_prefix(screen.size() - std::min(screen.size(), kMostMatched));
    std::vector<Spoken> moves;
    for (std::cregex_iterator match(screen.data(), screen.data() + screen.size(), *expression), end;
         match != end; ++match) {
      std::string groups = match->size() == 1 ? match->str() : "";
      for (std::size_t i = 1; i < match->size(); ++i) {
        const std::string group = match->str(i);
        groups += (group.size() == 1 && is_letter(group[0]) ? " board " : " ") + group;
      }
      const std::vector<Token> tokens = tokens_of(groups);
      Tokens rest = tokens;
      moves.push_back(take_move(rest).value_or(Spoken{.text = std::string(trim(groups))}));
    }
    return moves;
  };
}

}  // namespace

std::string plain_text(std::string_view screen) {
  std::string text;
  while (!screen.empty()) {
    const char sign = screen.front();
    std::size_t length = sign == '\x1b' ? 2 : 1;
    if (screen.starts_with("\x1b[")) {
      // A control sequence ends with a byte from @ to ~ (ECMA-48, 5.4).
      while (length < screen.size() && (screen[length] < '@' || screen[length] > '~')) ++length;
      const std::string_view last = screen.substr(length++, 1);
      if (last == "H" || last == "J") text += '\n';
    } else if (sign != '\x1b' && sign != '\r' && sign != '\a') {
      text += sign == '\f' ? '\n' : sign;
    }
    screen.remove_prefix(std::min(length, screen.size()));
  }
  return text;
}

std::string excerpt(std::string_view screen) {
  constexpr std::size_t kShown = 240;
  screen = trim(screen);
  const std::size_t cut = cut_to(screen, screen.size() - std::min(screen.size(), kShown)).size();
  return fmt::format("'{}{}'", cut == 0 ? "" : "...", printable(screen.substr(cut)));
}

std::string repeated_lines(std::string_view screen) {
  constexpr std::size_t kLookedAt = 24;
  // The last line may have been cut.
  const std::vector<std::string_view> lines =
      split_words(screen.substr(0, screen.rfind('\n')), "\n");
  std::vector<std::string> distinct;
  for (const std::string_view line : std::span(lines).last(std::min(lines.size(), kLookedAt))) {
    if (std::ranges::count(distinct, line) == 0) distinct.emplace_back(line);
  }
  return excerpt(join(distinct, "\n"));
}

Listener listener_for(const std::optional<std::string>& pattern) {
  return pattern ? listener_with(*pattern) : listen_to_words;
}

bool may_tell_of_move(std::string_view screen) {
  bool tells = false;
  for_each_sentence(screen, [&](Tokens tokens) {
    bool is_own = false;
    for (const Token& token : tokens) {
      is_own = (has(token, kOwnSubjects) && token.word != "player") ||
               (is_own && !has(token, kOtherSubjects));
      tells |= is_own && (token.number || has(token, kRegions));
    }
  });
  return tells;
}

std::optional<std::size_t> end_of_verdict(std::string_view screen) {
  for (const std::string_view line : split_words(screen, "\n")) {
    if (std::ranges::count_if(line, is_letter) < 3) continue;
    std::string words = " ";
    bool is_verdict = false;
    for (const Token& token : tokens_of(line)) {
      is_verdict |= !token.word.empty() && is_among(token.word, kVerdicts);
      words += token.word + " ";
    }
    for (const char* phrase : {" game over ", " give up ", " gives up "})
      is_verdict |= words.find(phrase) != std::string::npos;
    if (is_verdict) return line.data() + line.size() - screen.data();
  }
  return std::nullopt;
}

std::string last_line(std::string_view screen) {
  screen = trim(screen);
  return lower_case(screen.substr(screen.rfind('\n') + 1));
}

bool prompt_has(std::string_view screen, std::string_view word) {
  return last_line(screen).find(word) != std::string::npos;
}

bool offers_another_game(std::string_view screen) {
  const auto says = [&](std::string_view word) { return prompt_has(screen, word); };
  return (says("again") && !says("try") && !says("input") && !says("enter") && !says("invalid")) ||
         says("play again") || says("another game") || says("another round") || says("new game") ||
         says("rematch") || says("replay") || says("y/n");
}

bool asks_for_enter(std::string_view screen) {
  const auto says = [&](std::string_view word) { return prompt_has(screen, word); };
  return (says("press") || says("hit")) && (says("enter") || says("return") || says("any key")) &&
         !says("and press") && !says("and hit") && !says("then");
}

bool counts_from_one(std::string_view screen, int cells) {
  const std::vector<Token> tokens = tokens_of(last_line(screen));
  for (std::size_t i = 0; i + 2 < tokens.size(); ++i) {
    const bool is_range = tokens[i + 1].word == "-" || tokens[i + 1].word == "to";
    if (is_range && tokens[i].number == 1 && tokens[i + 2].number == cells) return true;
  }
  return false;
}

}  // namespace notakto::console
