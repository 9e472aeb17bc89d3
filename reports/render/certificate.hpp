#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "solver/oracle/oracle.hpp"
#include "solver/verify/result.hpp"

namespace notakto {

/// Gives `write` a certificate for `notakto-check`, a line at a time; docs/certificates.md has the
/// format. The verdict must be proved or refuted, and a walk must have kept its transcripts.
/// `oracle` is for the game of `result`.
void write_certificate(const std::string& strategy, const Verification& result,
                       const Oracle& oracle, const Resources& resources,
                       const std::function<void(std::string_view)>& write);

}  // namespace notakto
