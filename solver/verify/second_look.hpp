// A strategy that nothing sees into may answer differently next time.
#pragma once

#include <optional>

#include "solver/verify/walk/walk.hpp"

namespace notakto {

/// One turn, and an answer to it that differs from the first.
struct Witness {
  Turns turn;
  Replies reply;
};

struct SecondLook {
  std::optional<Witness> witness;
  /// Why it could not be asked everything.
  std::optional<Doubt> doubt;
  std::optional<Stall> stalled;
};

/// Asks every turn of a finished walk again, in another order, in one fresh start after another
/// for as long as that is quick.
SecondLook ask_again(const Walk& walk);

}  // namespace notakto
