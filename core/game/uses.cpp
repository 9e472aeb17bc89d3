// What each use needs of a game, so that every refusal is worded here.
#include <algorithm>
#include <array>

#include "core/game/game.hpp"
#include "core/support/fail.hpp"

namespace notakto {
namespace {

struct Requirement {
  Use use;
  /// What the refusal is about. A `{}` stands for the setting.
  std::string_view subject;
  Setting setting = Setting::Game;
  bool one_board = false;
  bool alike = false;
  bool packed = false;
};

constexpr std::array kRequirements{
    Requirement{.use = Use::Walk, .subject = "this job", .packed = true},
    Requirement{.use = Use::OneKind, .subject = "this job", .alike = true, .packed = true},
    Requirement{.use = Use::BitOrder,
                .subject = "{}",
                .setting = Setting::BitOrder,
                .one_board = true,
                .packed = true},
    Requirement{.use = Use::SavedSolution,
                .subject = "a saved solution",
                .one_board = true,
                .packed = true},
    Requirement{.use = Use::NimValue, .subject = "{}", .setting = Setting::Nim, .one_board = true},
    Requirement{.use = Use::SolveCertificate,
                .subject = "a {} of who wins",
                .setting = Setting::Certificate,
                .one_board = true},
    Requirement{.use = Use::VerifyCertificate,
                .subject = "a {} of a strategy's games",
                .setting = Setting::Certificate,
                .alike = true,
                .packed = true},
    Requirement{.use = Use::AnyBoards,
                .subject = "{} any",
                .setting = Setting::Boards,
                .one_board = true,
                .packed = true},
    Requirement{.use = Use::Quotient, .subject = "a quotient", .packed = true},
    Requirement{.use = Use::Console, .subject = "a console program", .alike = true, .packed = true},
};

/// It completes a sentence that starts with the subject.
std::optional<std::string> shortfall(const Game& game, const Requirement& needs) {
  if (needs.one_board && game.boards() > 1) return "is for one board, not " + game.name();
  if (needs.alike && !game.is_alike()) return "is for boards that are alike, not " + game.name();
  if (!needs.packed || game.is_packed()) return std::nullopt;
  return fmt::format(
      "is not for the game {}, which {}. Such a game is for solve, analyze, sequence, verify "
      "pairing, and play against perfect or random",
      game.short_name(), game.board(0).why_wide().value());
}

}  // namespace

void Game::require(Use use) const {
  const Requirement& needs = *std::ranges::find(kRequirements, use, &Requirement::use);
  if (const auto why = shortfall(*this, needs))
    fail("{} {}", fmt::format(fmt::runtime(needs.subject), needs.setting), *why);
}

}  // namespace notakto
