#include "solver/evaluate/orientations.hpp"

#include <algorithm>
#include <set>

#include "core/game/symmetry.hpp"
#include "solver/evaluate/choices.hpp"
#include "solver/verify/walk/judge.hpp"

namespace notakto {
namespace {

std::set<Position> other_images(const Position& position, std::span<const Permutation> turnings,
                                Boards from) {
  std::set<Position> images;
  for (const Permutation& turning : turnings) {
    Position image = position;
    std::ranges::transform(image, image.begin(), turning);
    if (image != position && std::ranges::equal(image, from, &CellSet::covers))
      images.insert(std::move(image));
  }
  return images;
}

/// Throws `Halted`.
std::vector<bool> find_faulty(const BoardBatch& positions, Strategy& strategy, const Judge& judge) {
  const int boards = judge.game().boards();
  const Parts parts{.items = positions.size(), .step = strategy.most_turns_at_once()};
  std::vector<bool> is_faulty(positions.size());
  for (std::size_t number = 0; number < parts.count(); ++number) {
    const Part part = parts[number];
    Turns turns(boards);
    for (std::size_t i = 0; i < part.size; ++i)
      turns.positions.push_back(positions[part.first + i]);
    const Replies replies = strategy.ask(turns, boards);
    if (replies.halt) throw Halted(replies.halt->why);
    for (const FaultyTurn& fault : judge.judge(turns, replies).faults)
      is_faulty[part.first + fault.turn] = true;
  }
  return is_faulty;
}

}  // namespace

std::vector<Orientations> compare_orientations(std::span<const Counterexample> faults,
                                               Strategy& strategy, const Oracle& oracle,
                                               Claim claim, Boards from) {
  std::vector<Orientations> found(faults.size());
  const Disclosure told = strategy.disclosure();
  if (strategy.memory() != Memory::None || told.plays_whole_games || !told.memory.empty())
    return found;
  const std::vector<Permutation> turnings = orientations(oracle.game());
  BoardBatch images(oracle.game().boards());
  std::vector<std::size_t> owners;
  for (std::size_t i = 0; i < faults.size(); ++i) {
    for (const Position& image : other_images(faults[i].fault.position, turnings, from)) {
      images.push_back(image);
      owners.push_back(i);
    }
  }
  std::vector<bool> is_faulty;
  try {
    is_faulty = find_faulty(images, strategy, Judge(oracle, claim));
  } catch (const Error&) {
    // These positions may lie outside its own games, and the faults stand without them.
    return found;
  }
  for (Orientations& each : found) each.count = 1;
  for (std::size_t i = 0; i < images.size(); ++i) {
    ++found[owners[i]].count;
    if (!is_faulty[i]) found[owners[i]].right.emplace_back(images[i].begin(), images[i].end());
  }
  return found;
}

}  // namespace notakto
