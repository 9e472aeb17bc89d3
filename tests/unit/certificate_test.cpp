#include "reports/render/certificate.hpp"

#include <random>

#include "core/support/text.hpp"
#include "proofs/check/check.hpp"
#include "proofs/check/truth_table.hpp"
#include "solver/engine/choice/choice.hpp"
#include "solver/engine/sweep/solution.hpp"
#include "solver/verify/certify.hpp"
#include "tests/unit/helpers.hpp"

namespace notakto {
namespace {

using Lines = std::vector<std::string>;

Lines lines_of(const Verification& result, const VerifyOptions& options = {}) {
  Lines lines;
  const Resources resources;
  write_certificate("name", result,
                    notakto::certify(result, oracle_for(result.game, options), resources),
                    [&](std::string_view line) { lines.emplace_back(line); });
  return lines;
}

Lines certify(const std::string& name, const Game& game, VerifyOptions options) {
  options.keep_transcripts = true;
  return lines_of(verify_named(name, game, options), options);
}

Lines induction_certificate() { return lines_of(verify_any_boards(published_quotient())); }

int exit_code_of(std::span<const std::byte> file) {
  try {
    check::confirm(file);
    return 0;
  } catch (const check::Invalid&) {
    return 1;
  } catch (const check::Unreadable&) {
    return 2;
  }
}

int exit_code_of(const Lines& lines) {
  const std::string text = join(lines, "");
  return exit_code_of(std::as_bytes(std::span(text)));
}

/// Alters each line that starts with `start`, one at a time, and expects a rejection.
template <typename Alter>
void expect_each_rejected(const Lines& valid, const std::string& start, const Alter& alter) {
  int altered = 0;
  for (std::size_t i = 0; i < valid.size(); ++i) {
    if (!valid[i].starts_with(start)) continue;
    Lines lines = valid;
    lines[i] = alter(valid[i]);
    if (lines[i] == valid[i]) continue;
    ++altered;
    EXPECT_NE(exit_code_of(lines), 0) << valid[i] << " -> " << lines[i];
  }
  EXPECT_GT(altered, 0) << start;
}

std::string dropped(const std::string& /*line*/) { return ""; }

std::string flipped(const std::string& line) {
  return line.find("won") != std::string::npos ? replaced(line, "won", "lost")
                                               : replaced(line, "lost", "won");
}

auto becomes(const std::string& line) {
  return [line](const std::string&) { return line + "\n"; };
}

TEST(Certificate, EveryKindOfResultIsConfirmed) {
  for (const Claim claim : {Claim::Wins, Claim::Reachable, Claim::Optimal, Claim::Everywhere}) {
    for (const char* name : {"rev-b", "ungolfed", "perfect", "random"}) {
      EXPECT_EQ(exit_code_of(certify(name, game_of("3x3"), {.claim = claim})), 0)
          << name << name_of(claim);
    }
    for (const DeadBoards dead : {DeadBoards::Filled, DeadBoards::Kept}) {
      const Game game(Rules::parse("1x5:3"), 2, dead);
      for (const char* name : {"perfect", "random"}) {
        EXPECT_EQ(
            exit_code_of(certify(name, game, {.claim = claim, .from = position_of(game, "B1")})), 0)
            << name << name_of(claim);
      }
    }
  }
  EXPECT_EQ(exit_code_of(induction_certificate()), 0);
  EXPECT_EQ(exit_code_of(certify("random", game_of("8x8"), {.sample = Sample{.games = 3}})), 0);
}

TEST(Certificate, AnAlteredProofIsRejected) {
  for (const Claim claim : {Claim::Reachable, Claim::Optimal}) {
    const Lines proof = certify("rev-b", game_of("3x3"), {.claim = claim});
    expect_each_rejected(proof, "value", flipped);
    expect_each_rejected(proof, "answer", dropped);  // an opponent's move is then not followed
    expect_each_rejected(proof, "answer first", [](const std::string& line) {
      return line.substr(0, line.rfind(' ')) + " resign\n";
    });
    expect_each_rejected(proof, "answer first .../.../...",
                         [](const std::string& line) { return replaced(line, "A4", "A4 A0"); });
    expect_each_rejected(proof, "line", dropped);
    expect_each_rejected(proof, "line", becomes("line 0 1 3"));
    expect_each_rejected(proof, "claim", becomes("claim everywhere"));
    expect_each_rejected(proof, "verdict", becomes("verdict refuted"));
    expect_each_rejected(proof, "start", becomes("start X........"));
    for (auto end = proof.begin(); end != proof.end(); ++end)
      EXPECT_EQ(exit_code_of(Lines(proof.begin(), end)), 2);
  }
  const Lines optimal = certify("rev-b", game_of("3x3"), {.claim = Claim::Optimal});
  expect_each_rejected(optimal, "value", dropped);
  expect_each_rejected(optimal, "value", [](const std::string& line) {
    return line.substr(0, line.rfind(' ')) + " 20\n";
  });
  expect_each_rejected(certify("ungolfed", game_of("3x3"), {.seats = Seats::First}), "seats",
                       becomes("seats both"));
  expect_each_rejected(certify("perfect", game_of("3x3"), {.claim = Claim::Everywhere}), "answer",
                       dropped);
}

TEST(Certificate, AnAnswerOutsideEveryGameIsRejected) {
  expect_each_rejected(certify("rev-b", game_of("3x3"), {}), "seats", becomes("seats first"));
  const Lines proof = certify("perfect", game_of("3x3"), {.claim = Claim::Everywhere});
  expect_each_rejected(proof, "start", becomes("start X........"));
  expect_each_rejected(proof, "answer - X", [](const std::string& line) { return line + line; });
}

TEST(Certificate, ChangedLinesMustFitTheEvidenceEvenWithoutAName) {
  Lines proof = certify("rev-b", game_of("3x3"), {});
  proof[2] = "game custom\n";
  EXPECT_EQ(exit_code_of(proof), 0);
  expect_each_rejected(proof, "line", becomes("line 0 1 3"));
}

TEST(Certificate, AnAlteredRefutationIsRejected) {
  const Lines refutation = certify("ungolfed", game_of("3x3"), {});
  expect_each_rejected(refutation, "value", flipped);
  expect_each_rejected(refutation, "answer", dropped);
  expect_each_rejected(refutation, "answer", [](const std::string& line) {
    return line.substr(0, line.rfind(' ')) + " A3\n";
  });
  for (const char* game : {"play A4 A1", "play A4 A0 A1", "play A4 A4 A0", "play", ""})
    expect_each_rejected(refutation, "play", becomes(game));
  expect_each_rejected(refutation, "claim", becomes("claim wins"));
  expect_each_rejected(refutation, "seats", becomes("seats first"));
  expect_each_rejected(refutation, "verdict", becomes("verdict proved"));
}

TEST(Certificate, AnAlteredInductionIsRejectedSlow) {
  const Lines proof = induction_certificate();
  const auto other_number = [](const std::string& line) {
    return line.substr(0, line.rfind(' ')) + (line.ends_with(" 1\n") ? " 2\n" : " 1\n");
  };
  for (const char* start : {"element", "label", "type"})
    expect_each_rejected(proof, start, dropped);
  for (const char* start : {"element", "label"}) expect_each_rejected(proof, start, other_number);
  expect_each_rejected(proof, "element", flipped);
  expect_each_rejected(proof, "claim", becomes("claim optimal"));
}

int check_saved(const Game& game, const Position& from, SymmetryUse use,
                const std::function<void(Words&)>& alter) {
  const ScratchFolder folder;
  solve(game, from, {.symmetry = use, .save = folder / "saved"}, {});
  const std::string bytes = contents(folder / "saved");
  Words words(bytes.size() / 8);
  std::ranges::copy(bytes, reinterpret_cast<char*>(words.data()));
  alter(words);
  return exit_code_of(std::as_bytes(std::span(words)));
}

TEST(SavedSolutionCheck, ConfirmsRightOnes) {
  for (const char* name : {"1x1", "3x3", "4x4", "4x5:3"}) {
    for (const SymmetryUse use : {SymmetryUse::Never, SymmetryUse::Always}) {
      EXPECT_EQ(check_saved(game_of(name), Position(1), use, [](Words&) {}), 0) << name;
    }
  }
  EXPECT_EQ(
      check_saved(game_of("5x5"), Position{CellSet(0x1000F)}, SymmetryUse::Always, [](Words&) {}),
      0);
}

TEST(SavedSolutionCheck, RejectsAWrongBitEvenUnderARightChecksum) {
  const Game game = game_of("3x3");
  Words seeded{game.rules().fingerprint()};
  choose_split(game.rules(), CellSet(), SymmetryUse::Never).put(seeded);
  for (int bit = -1; bit < 512; bit += 19) {
    EXPECT_EQ(check_saved(game, Position(1), SymmetryUse::Never,
                          [&](Words& words) {
                            const auto block = std::span(words).subspan(words[2], 64);
                            if (bit >= 0) block[bit / 64] ^= std::uint64_t{1} << (bit % 64);
                            words.back() = checksum(std::as_bytes(block), checksum(seeded));
                          }),
              bit < 0 ? 0 : 1);
  }
  EXPECT_EQ(
      check_saved(game, Position(1), SymmetryUse::Never, [](Words& words) { words.pop_back(); }),
      2);
}

TEST(TruthTable, AgreesWithEntryByEntry) {
  using check::TruthTable;
  const auto is_set = [](const TruthTable& table, unsigned i) {
    return (table[i / 64] >> (i % 64) & 1U) != 0;
  };
  const auto table_of = [](const auto& entry) {
    TruthTable table{};
    for (unsigned i = 0; i < 4096; ++i) table[i / 64] |= entry(i) ? check::bit(i % 64) : 0;
    return table;
  };
  TruthTable noise;
  std::ranges::generate(noise, std::mt19937_64(1));
  for (unsigned high = 0; high < 12; ++high) {
    TruthTable parents{};
    check::set_parents(parents, noise, high);
    EXPECT_EQ(parents, table_of([&](unsigned i) {
                return (i >> high & 1U) == 0 && is_set(noise, i | 1U << high);
              }));
    for (unsigned low = 0; low < high; ++low) {
      const unsigned both = 1U << low | 1U << high;
      TruthTable swapped = noise;
      check::swap_cells(swapped, low, high);
      EXPECT_EQ(swapped, table_of([&](unsigned i) {
                  return is_set(noise, std::popcount(i & both) == 1 ? i ^ both : i);
                }));
      TruthTable supersets{};
      check::set_supersets(supersets, both);
      EXPECT_EQ(supersets, table_of([&](unsigned i) { return (i & both) == both; }));
    }
  }
}

TEST(CheckerThreads, ReportTheFirstFailureAndMissNoIndex) {
  const check::Progress quiet = [](std::string_view, double) {};
  std::vector<int> visits(10007);
  check::for_each_index(visits.size(), "", quiet, [&](std::size_t i) { ++visits[i]; });
  EXPECT_EQ(visits, std::vector(visits.size(), 1));
  try {
    check::for_each_index(visits.size(), "", quiet, [](std::size_t i) {
      if (i >= 5003) throw check::Invalid(std::to_string(i));
    });
    ADD_FAILURE();
  } catch (const check::Invalid& error) {
    EXPECT_STREQ(error.what(), "5003");
  }
}

TEST(SavedSolutionCheck, Confirms6x6Slow) {
  EXPECT_EQ(check_saved(game_of("6x6"), Position(1), SymmetryUse::IfFaster, [](Words&) {}), 0);
}

}  // namespace
}  // namespace notakto
