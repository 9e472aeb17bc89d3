// The game of a request, and tables. The files `session_*.cpp` have the other jobs.
#include "solver/api/session.hpp"

#include "core/strategy/ring_strategy.hpp"
#include "core/support/fail.hpp"
#include "core/support/text.hpp"
#include "solver/api/internal/catalog.hpp"
#include "solver/api/internal/oracles.hpp"
#include "solver/api/internal/overrun.hpp"
#include "solver/api/referee.hpp"
#include "solver/bot/adapter.hpp"
#include "solver/tools/table_tools.hpp"
#include "solver/verify/verify.hpp"

namespace notakto {

Session::Session(const Request& request, Resources resources, std::filesystem::path adapters)
    : request_(request),
      overrun_(std::make_unique<Overrun>()),
      resources_(overrun_->watch(std::move(resources))),
      adapters_(std::move(adapters)) {}

Session::~Session() = default;

std::vector<std::string> Session::engine_names() { return notakto::engine_names(); }

bool Session::names_bot(std::string_view name) { return names_bot_file(name); }

const Workbench& Session::workbench() {
  if (workbench_) return *workbench_;
  const Game game = Game::parse(request_.game.value_or("3x3"),
                                {.copies = request_.boards,
                                 .goal = request_.goal,
                                 .dead_boards = request_.dead_boards.value_or(DeadBoards::Filled)});
  std::optional<BitOrder> order;
  if (const auto& list = request_.bit_order) {
    game.require(Use::BitOrder);
    order = at_place(Setting::BitOrder, [&] { return BitOrder::parse(*list, game.cells()); });
  }
  workbench_ =
      std::make_unique<Workbench>(Workbench::Setup{.notation = Notation(game, order),
                                                   .resources = resources_,
                                                   .saved_solution = request_.saved_solution,
                                                   .adapters = adapters_});
  return *workbench_;
}

const Notation& Session::notation() { return workbench().notation(); }

WidePosition Session::start() {
  WidePosition from(game().boards());
  if (request_.from)
    from = at_place(Setting::From, [&] { return notation().read_live_marks(*request_.from); });
  return game().as_counted(from);
}

Position Session::packed_start() {
  game().require(Use::Walk);
  return start().packed();
}

std::string Session::show_table() const {
  const std::string& name = request_.strategies.at(0);
  std::string toml = table_text(name);
  parse_table(toml, name);
  return toml;
}

RingTable Session::ring_table() {
  game().require(Use::Walk);
  const std::string& name = request_.strategies.at(0);
  std::optional<Table> table = load_table(name);
  if (!table || !std::holds_alternative<RingTable>(*table)) {
    fail("{} is not a ring table: give rev-b, rev-a, ungolfed or a .toml file of that kind",
         quote(name));
  }
  return RingStrategy(std::get<RingTable>(std::move(*table)), game()).table();
}

TableAudit Session::audit(const RingTable& table) {
  return audit_table(table, *workbench().oracles().get(game().empty_position(), Need::Distances));
}

TableSearch Session::improve(const RingTable& table, bool is_repair) {
  const auto oracle = workbench().oracles().get(game().empty_position(), need_of(request_.claim));
  return (is_repair ? repair_table : shrink_table)(
      table, *oracle, request_.claim, request_.budget.value_or(TableSearch::kDefaultBudget),
      resources_);
}

}  // namespace notakto
