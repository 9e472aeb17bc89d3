// notakto-check: confirms a certificate or a saved solution by local rules alone.
// It shares no code with the solver, and prefers plain to fast. Read rules.cpp, certificate.cpp and
// verdict.cpp for a walk; induction.cpp and solution.cpp stand alone after the first two.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace check {

/// Exit code 1: the file can be read, and does not establish what it says.
struct Invalid : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Exit code 2.
struct Unreadable : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Bit i is cell i.
using Board = std::uint64_t;
using Position = std::vector<Board>;

constexpr Board bit(std::size_t cell) { return Board{1} << cell; }

struct Move {
  std::size_t board;
  std::size_t cell;
  bool operator==(const Move&) const = default;
};

struct Rules {
  std::string name;
  std::size_t cells = 0;
  std::vector<Board> lines;
  bool fill_dead = true;

  /// A name such as 3x3 must stand for exactly these lines.
  void require_honest_name() const;
  [[nodiscard]] std::string describe() const;
  [[nodiscard]] Board full() const { return cells == 64 ? ~Board{0} : bit(cells) - 1; }
  [[nodiscard]] bool is_dead(Board board) const;
  [[nodiscard]] bool is_over(const Position& position) const;
  [[nodiscard]] bool is_legal(const Position& position, Move move) const;
  [[nodiscard]] std::vector<Move> legal_moves(const Position& position) const;
  [[nodiscard]] Position after(Position position, Move move) const;
  [[nodiscard]] std::string text(const Position& position) const;
  /// The same for positions that differ only in the order of the boards, or in their dead boards.
  [[nodiscard]] std::string value_key(Position position) const;
};

struct Value {
  bool won = false;
  /// Moves to the end; 0 if not given.
  std::size_t distance = 0;
};

struct Answer {
  /// Each with its token, or "-". None means resigning.
  std::vector<std::pair<Move, std::string>> moves;
  /// A crash, or a reply that names no cell.
  bool failed = false;
  bool visited = false;
};

struct State {
  std::string seat;
  Position position;
  std::string last = "-";
  std::string token = "-";
};

/// A value, and the values of the options.
using SumType = std::pair<std::size_t, std::set<std::size_t>>;

struct Certificate {
  std::string strategy;
  Rules rules;
  /// 0 for any number.
  std::size_t boards = 0;
  std::string memory;
  Position start;
  std::string claim;
  std::string seats;
  std::string verdict;

  std::unordered_map<std::string, std::pair<Position, Value>> values;
  std::unordered_map<std::string, Answer> answers;
  std::optional<std::vector<Move>> play;

  std::vector<bool> lost;
  std::vector<std::vector<std::size_t>> products;
  std::map<Board, std::size_t> labels;
  std::set<SumType> types;

  [[nodiscard]] std::string key(const State& state) const {
    return state.seat + " " + rules.text(state.position) + " " + state.last + " " + state.token;
  }
};

std::string move_name(Move move);
Certificate read_certificate(std::string_view text);

// Each of these returns what it has confirmed, or throws.
std::string confirm_walk(Certificate& certificate);
std::string confirm_induction(const Certificate& certificate);
std::string confirm_solution(std::span<const std::byte> file);
/// Whichever kind the file is. It must start at an address that is a multiple of 8.
std::string confirm(std::span<const std::byte> file);

}  // namespace check
