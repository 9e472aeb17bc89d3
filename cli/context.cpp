#include "cli/context.hpp"

#include <cstdio>
#include <filesystem>
#include <tuple>

#include "cli/signals.hpp"
#include "core/support/fail.hpp"
#include "core/support/system_calls.hpp"
#include "reports/render/flag_names.hpp"

namespace notakto::cli {
namespace {

Notation notation_from(const Flags& flags) {
  if (flags.goal == Goal::Achieve)
    fail("--goal achieve is only for solve, analyze, sequence and verify pairing, on one board");
  Game game(Rules::parse(flags.game.value_or("3x3")), flags.boards,
            flags.dead_boards.value_or(DeadBoards::Filled));
  std::optional<BitOrder> order;
  if (flags.bit_order) {
    order = at_place("--bit-order",
                     [&] { return BitOrder::parse(*flags.bit_order, game.rules().cells()); });
  }
  return Notation(std::move(game), std::move(order));
}

}  // namespace

Context::Context(const Flags& flags, Cluster& cluster)
    : flags_(flags),
      cluster_(cluster),
      speaks_(cluster.rank() == 0),
      resources_{.max_memory =
                     flags.max_memory.value_or(default_memory_limit() / cluster.ranks_here())} {
  if (speaks_) {
    resources_.progress = std::bind_front(&Terminal::progress, &terminal_);
    resources_.notice = [this](const Message& message) { terminal_.notice(with_flags(message)); };
  }
  if (flags.solve.work_dir) resources_.is_cancelled = GentleInterrupt::poll;
  if (flags.time_limit)
    resources_.is_cancelled = resources_.is_out_of_time = start_time_limit(*flags.time_limit);
  if (flags.saved_solution) saved_solution_.emplace(*flags.saved_solution);
  if (!flags.command.takes_wide_games) std::ignore = workbench();
}

const Workbench& Context::workbench() const {
  if (workbench_) return *workbench_;
  Notation notation = notation_from(flags_);
  const std::filesystem::path program = system_calls().program_file(flags_.program);
  return workbench_.emplace(
      Workbench::Setup{.notation = std::move(notation),
                       .resources = resources_,
                       .saved_solution = flags_.saved_solution,
                       .adapters = (program.parent_path() / NOTAKTO_ADAPTERS).lexically_normal()});
}

Position Context::start() const {
  if (!flags_.from) return game().empty_position();
  return at_place("--from",
                  [&] { return game().normal(notation().read_live_position(*flags_.from)); });
}

Style Context::style() const {
  return Style(flags_.format == Format::Text && !output_ && Terminal::stdout_takes_colour());
}

double Context::seconds() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - began_).count();
}

void Context::open_output() {
  if (flags_.output && speaks_) output_.emplace(*flags_.output);
}

void Context::print(std::string_view text) {
  if (!speaks_) return;
  require_inputs_unchanged();
  terminal_.clear();
  if (output_) {
    output_->write(text);
    if (output_->is_stream()) output_->flush();
  } else if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() ||
             std::fflush(stdout) != 0) {
    fail_system("write", "the standard output");
  }
}

void Context::print_text(const std::string& text) {
  switch (flags_.format) {
    case Format::Markdown:
      print(markdown_block(text));
      break;
    case Format::Html:
      print(html_page_of(text));
      break;
    default:
      print(text);
  }
}

void Context::require_inputs_unchanged() const {
  if (saved_solution_) saved_solution_->require_unchanged();
}

void Context::close_output() {
  if (output_) output_->commit();
}

}  // namespace notakto::cli
