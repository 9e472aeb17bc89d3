// From flags to the strategies that they name, and back to a command that reproduces a result.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "cli/context.hpp"
#include "solver/verify/study.hpp"

namespace notakto::cli {

/// Solves the game when first asked, so that bad input is refused before that work.
class LazyOracle {
 public:
  LazyOracle(const Context& context, VerifyOptions options)
      : context_(context), options_(std::move(options)) {}

  const std::shared_ptr<const Oracle>& get();

 private:
  const Context& context_;
  VerifyOptions options_;
  std::shared_ptr<const Oracle> oracle_;
};

/// The built-in strategies that a report covers when none is named.
std::vector<std::string> default_strategies(const Game& game);
/// One for each name, and then the bot of --exec, if there is one.
std::vector<Contender> load_contenders(const Context& context,
                                       const std::vector<std::string>& names, LazyOracle& oracle);
std::string report_command(const Context& context, const std::vector<std::string>& names);

}  // namespace notakto::cli
