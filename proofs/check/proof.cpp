// Confirms who wins one board, from the steps of a search or from a pairing. Each step must follow
// from earlier ones. It rests on the Sprague-Grundy theorem: a game's nim-value is the least that
// no option has, that of a sum is the XOR, and 0 is lost.
#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <map>
#include <optional>

#include "wide_game.hpp"

namespace check {
namespace {

constexpr std::size_t kMostUnlistedCells = 8;
constexpr std::size_t kHighestValue = (2 * kMostWideCells) - 1;

/// Cells that may be marked, and sets of them that may not all be. Whoever cannot move loses.
struct Rest {
  Cells open;
  Lines lines;
};

/// Closes the cells that alone complete a line, and drops the lines that can no longer be the first
/// to be completed. Of `others`, none has one cell.
Rest simplified(Cells open, const std::vector<Cells>& shortened, const std::vector<Cells>& others) {
  for (const Cells& line : shortened) {
    if (line.count() == 1) open &= ~line;
  }
  Rest rest{.open = open};
  std::map<std::size_t, std::vector<Cells>> by_size;
  for (const Cells& line : shortened) {
    if (holds(open, line)) by_size[line.count()].push_back(line);
  }
  const auto holds_shorter = [&](const Cells& line) {
    return std::any_of(by_size.begin(), by_size.lower_bound(line.count()), [&](const auto& group) {
      return std::ranges::any_of(group.second,
                                 [&](const Cells& each) { return holds(line, each); });
    });
  };
  for (const std::vector<Cells>* lines : {&shortened, &others}) {
    for (const Cells& line : *lines) {
      if (holds(open, line) && !holds_shorter(line)) rest.lines.insert(line);
    }
  }
  return rest;
}

/// Where completing a line wins, leaving one a cell short loses, so those are the sets to avoid.
Rest rest_at_start(const WideGame& game) {
  std::vector<Cells> lines;
  for (const Cells& line : game.lines) {
    const Cells unmarked = line & ~game.marks;
    if (!game.achieve) lines.push_back(unmarked);
    for (const std::size_t cell : members(game.achieve ? unmarked : Cells()))
      lines.push_back(Cells(unmarked).reset(cell));
  }
  return simplified(first_cells(game.cells) & ~game.marks, lines, {});
}

/// Plays out a part of a few cells.
std::size_t small_value(const Cells& part, const Lines& lines) {
  const std::vector<std::size_t> cells = members(part);
  const std::size_t positions = std::size_t{1} << cells.size();
  std::array<bool, std::size_t{1} << kMostUnlistedCells> is_dead{};
  for (const Cells& line : lines) {
    if (!holds(part, line)) continue;
    std::size_t bits = 0;
    for (std::size_t i = 0; i < cells.size(); ++i) bits |= line[cells[i]] ? bit(i) : 0;
    for (std::size_t marks = bits; marks < positions; marks = (marks + 1) | bits)
      is_dead[marks] = true;
  }
  std::array<std::size_t, is_dead.size()> values{};
  for (std::size_t marks = positions; marks-- > 0;) {
    Board options = 0;
    for (std::size_t i = 0; i < cells.size() && !is_dead[marks]; ++i) {
      const std::size_t after = marks | bit(i);
      if (after != marks && !is_dead[after]) options |= bit(values[after]);
    }
    values[marks] = std::countr_one(options);
  }
  return values[0];
}

/// The nim-sum of the connected parts of `rest`, which must all be small.
std::size_t unlisted_value(Rest rest) {
  std::size_t sum = 0;
  while (rest.open.any()) {
    Cells part = Cells().set(members(rest.open).front());
    for (Cells before; before != part;) {
      before = part;
      for (const Cells& line : rest.lines) part |= (line & part).any() ? line : Cells();
    }
    if (part.count() > kMostUnlistedCells || !holds(rest.open, part))
      throw Invalid("the listed parts are not what the move leaves");
    sum ^= small_value(part, rest.lines);
    rest.open &= ~part;
  }
  return sum;
}

class Proof {
 public:
  Proof(Reader& reader, const Rest& start) : reader_(reader) {
    Part& part = parts_.emplace_back(Part{.open = start.open});
    for (const Cells& line : start.lines) {
      for (const std::size_t cell : members(line)) part.cells += static_cast<char>(cell);
      part.lengths.push_back(line.count());
    }
  }

  void take_step(std::string_view keyword) {
    if (keyword == "part") {
      read_part();
    } else if (keyword == "move") {
      read_move(listed_part());
    } else if (keyword == "option") {
      read_option(listed_part());
    } else if (keyword == "value") {
      read_value(listed_part());
    } else if (keyword == "pairing") {
      read_pairing(listed_part());
    } else {
      reader_.fail("it has an unknown word");
    }
  }

  [[nodiscard]] bool start_has_value(std::size_t value) const { return parts_[0].value == value; }
  [[nodiscard]] bool wins_by(std::size_t cell) const {
    return value_of(sum_after(parts_[0], cell)) == 0;
  }

 private:
  struct Sum {
    std::size_t heap = 0;
    std::vector<std::size_t> parts;
  };

  struct Part {
    Cells open;
    /// The cells of each line in turn, a byte each.
    std::string cells;
    std::vector<std::uint16_t> lengths;
    std::map<std::size_t, Sum> moves;
    std::bitset<kHighestValue + 1> option_values;
    std::optional<std::size_t> value;

    /// With each cell c renamed `name(c)`.
    template <typename Name>
    [[nodiscard]] std::vector<Cells> lines(const Name& name) const {
      std::vector<Cells> list(lengths.size());
      for (std::size_t i = 0, at = 0; i < list.size(); ++i) {
        for (const std::size_t end = at + lengths[i]; at < end; ++at)
          list[i].set(name(static_cast<unsigned char>(cells[at])));
      }
      return list;
    }
  };

  Part& listed_part() { return parts_[reader_.number(0, parts_.size() - 1)]; }

  /// A word of two hexadecimal digits for each cell. They must be distinct, and in `open`, which
  /// loses them.
  std::vector<std::size_t> take_cells(Cells& open) {
    std::vector<std::size_t> cells;
    for (std::string_view word = reader_.word(); !word.empty(); word.remove_prefix(2)) {
      std::size_t& cell = cells.emplace_back();
      if (word.size() < 2 ||
          std::from_chars(word.data(), word.data() + 2, cell, 16).ptr != word.data() + 2)
        reader_.fail("cells of two hexadecimal digits are expected");
      if (!open[cell]) throw Invalid("cell " + std::to_string(cell) + " is not open there");
      open.reset(cell);
    }
    return cells;
  }

  void read_part() {
    Part part{.open = first_cells(reader_.number(1, kMostWideCells))};
    while (reader_.has_word()) {
      Cells open = part.open;
      const std::vector<std::size_t> line = take_cells(open);
      if (line.size() < 2) throw Invalid("a part has a line of one cell");
      for (const std::size_t cell : line) part.cells += static_cast<char>(cell);
      part.lengths.push_back(line.size());
    }
    parts_.push_back(std::move(part));
  }

  void read_move(Part& part) {
    const std::size_t cell = reader_.number(0, kMostWideCells - 1);
    if (!part.open[cell]) throw Invalid("a move is not safe");
    std::vector<Cells> shortened;
    std::vector<Cells> others;
    for (Cells line : part.lines(std::identity())) {
      std::vector<Cells>& list = line[cell] ? shortened : others;
      list.push_back(line.reset(cell));
    }
    Rest rest = simplified(Cells(part.open).reset(cell), shortened, others);
    Sum sum;
    while (reader_.has_word()) {
      const Part& piece = parts_[sum.parts.emplace_back(reader_.number(1, parts_.size() - 1))];
      const std::vector<std::size_t> names = take_cells(rest.open);
      if (names.size() != piece.open.count())
        throw Invalid("a part is given too few or many cells");
      for (const Cells& line : piece.lines([&](std::size_t own) { return names[own]; })) {
        if (rest.lines.erase(line) == 0)
          throw Invalid("a part has a line that the move does not leave");
      }
    }
    if (!std::ranges::all_of(rest.lines, [&](const Cells& line) { return holds(rest.open, line); }))
      throw Invalid("a part lacks a line that the move leaves");
    sum.heap = unlisted_value(std::move(rest));
    part.moves[cell] = std::move(sum);
  }

  static const Sum& sum_after(const Part& part, std::size_t cell) {
    const auto found = part.moves.find(cell);
    if (found == part.moves.end()) throw Invalid("move " + std::to_string(cell) + " is not listed");
    return found->second;
  }

  [[nodiscard]] std::optional<std::size_t> value_of(const Sum& sum) const {
    std::size_t value = sum.heap;
    for (const std::size_t part : sum.parts) {
      if (!parts_[part].value) return std::nullopt;
      value ^= *parts_[part].value;
    }
    return value;
  }

  /// The last part need not have a known value, if it has an option of the value that it would
  /// need.
  [[nodiscard]] bool cannot_be(Sum sum, std::size_t value) const {
    if (const auto known = value_of(sum)) return *known != value;
    const Part& last = parts_[sum.parts.back()];
    sum.parts.pop_back();
    const auto others = value_of(sum);
    return others && last.option_values[*others ^ value];
  }

  void read_option(Part& part) {
    const Sum& sum = sum_after(part, reader_.number(0, kMostWideCells - 1));
    const std::size_t value = reader_.number(0, kHighestValue);
    if (value_of(sum) != value) throw Invalid("an option's value does not follow");
    part.option_values.set(value);
  }

  void read_value(Part& part) {
    const std::size_t value = reader_.number(0, kHighestValue);
    for (std::size_t smaller = 0; smaller < value; ++smaller) {
      if (!part.option_values[smaller])
        throw Invalid("no option has the value " + std::to_string(smaller));
    }
    for (const std::size_t cell : members(part.open)) {
      if (!cannot_be(sum_after(part, cell), value))
        throw Invalid("move " + std::to_string(cell) + " may leave the part's own value");
    }
    part.value = value;
  }

  // If an answer completed a line, that line's image would have been completed the move before.
  void read_pairing(Part& part) {
    std::array<std::size_t, kMostWideCells> partner{};
    Cells unpaired = part.open;
    while (reader_.has_word()) {
      const std::vector<std::size_t> pair = take_cells(unpaired);
      if (pair.size() != 2) reader_.fail("a pair of cells is expected");
      partner[pair[0]] = pair[1];
      partner[pair[1]] = pair[0];
    }
    if (unpaired.any()) throw Invalid("a safe cell has no partner");
    const std::vector<Cells> lines = part.lines(std::identity());
    const std::vector<Cells> images = part.lines([&](std::size_t cell) { return partner[cell]; });
    const Lines all(lines.begin(), lines.end());
    for (std::size_t i = 0; i < lines.size(); ++i) {
      if ((lines[i] & images[i]).any()) throw Invalid("a line holds a pair");
      if (!all.contains(images[i])) throw Invalid("the pairing does not keep the lines");
    }
    part.value = 0;
  }

  Reader& reader_;
  std::vector<Part> parts_;
};

/// Where completing a line wins, the cells that do so at once.
Cells finishing_cells(const WideGame& game) {
  Cells cells;
  for (const Cells& line : game.lines) {
    if (game.achieve && (line & ~game.marks).count() == 1) cells |= line & ~game.marks;
  }
  return cells;
}

}  // namespace

std::string confirm_proof(std::string_view file, const Progress& progress) {
  Reader reader(file, progress);
  reader.expect_version("notakto-proof", "1");
  const WideGame game = WideGame::read(reader);
  const Cells finishing = finishing_cells(game);
  // With a finishing move, no step is needed, and none is about the game.
  Proof proof(reader, finishing.any() ? Rest() : rest_at_start(game));
  std::size_t steps = 0;
  for (std::string_view keyword = reader.next_line(); keyword != "winner";
       keyword = reader.next_line()) {
    ++steps;
    try {
      if (finishing.any()) throw Invalid("one move ends the game");
      proof.take_step(keyword);
    } catch (const Invalid& error) {
      throw Invalid("step " + std::to_string(steps) + ": " + error.what());
    }
  }
  std::string confirmed = "The second player wins";
  if (reader.one_of({"first", "second"}) == "first") {
    const std::size_t cell = reader.number(0, kMostWideCells - 1);
    if (!finishing[cell] && !proof.wins_by(cell)) throw Invalid("the move is not shown to win");
    confirmed = "The first player wins, by " + move_name({.board = 0, .cell = cell});
  } else if (!proof.start_has_value(0)) {
    throw Invalid("the start is not shown to be lost");
  }
  if (reader.accept("nim")) {
    const std::size_t value = reader.number(0, kHighestValue);
    if (!proof.start_has_value(value)) throw Invalid("the nim-value is not shown");
    confirmed += ", and the nim-value is " + std::to_string(value);
  }
  reader.expect("end").require_end();
  return confirmed + " (" + std::to_string(steps) + (steps == 1 ? " step" : " steps") +
         ").\nGame: " + game.describe() + ".";
}

}  // namespace check
