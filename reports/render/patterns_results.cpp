#include "core/support/fail.hpp"
#include "core/support/text.hpp"
#include "reports/render/json_value.hpp"
#include "reports/render/patterns.hpp"
#include "reports/render/style.hpp"
#include "reports/render/wording.hpp"

namespace notakto {
namespace {

std::vector<std::string> claim_names(const std::vector<Claim>& claims) {
  std::vector<std::string> names;
  names.reserve(claims.size());
  for (const Claim claim : claims) names.emplace_back(name_of(claim));
  return names;
}

}  // namespace

std::string audit_text(const PatternAudit& audit) {
  const PatternTable& table = audit.table;
  std::string text = fmt::format(
      "{} has {}. Claims that hold: {}.\nPositions are counted in its own games, and up to its "
      "symmetry.\n",
      table.name, counted(table.size(), "picture"),
      audit.holds.empty() ? "none" : join(claim_names(audit.holds), ", "));
  if (audit.left_out < table.size()) {
    text += fmt::format("This audit is not exhaustive: only the first {} were tried left out.\n",
                        with_commas(audit.left_out));
  }
  for (std::size_t number = 0; number < table.size(); ++number) {
    const PatternAudit::Entry& entry = audit.entries[number];
    text += fmt::format(
        "\n{} ({}) fires in {}{}.\n", table.label(number),
        picture_text(table.game, table.picture(number)), counted(entry.classes, "position"),
        entry.classes == 0 ? "" : ", first in " + to_text(table.game, entry.first_position));
    for (const auto& [claim, found] : entry.breaks) {
      text += fmt::format("  Without it '{}' fails: {} it {}.\n", name_of(claim),
                          found.moves.empty() ? "at the start" : "after " + to_text(found.moves),
                          fault_phrase(found.fault, found.winning_moves, found.best_moves));
    }
    if (entry.breaks.empty() && number < audit.left_out) text += "  Without it no claim is lost.\n";
  }
  return text + "\n" + legend(table.game) + "\n";
}

std::string audit_json(const Notation& notation, const PatternAudit& audit) {
  const PatternTable& table = audit.table;
  Json object = new_document();
  object["strategy"] = table.name;
  object["holds"] = claim_names(audit.holds);
  object["exhaustive"] = audit.left_out == table.size();
  Json& entries = object["entries"] = Json::array();
  for (std::size_t number = 0; number < table.size(); ++number) {
    Json& entry = entries.emplace_back();
    entry["label"] = table.label(number);
    entry["entry"] = picture_text(table.game, table.picture(number));
    entry["classes"] = audit.entries[number].classes;
    entry["breaks"] = number < audit.left_out ? Json::array() : Json();
    for (const auto& [claim, found] : audit.entries[number].breaks) {
      Json& each = entry["breaks"].emplace_back();
      each["claim"] = name_of(claim);
      each["counterexample"] = counterexample_json(notation, found);
    }
  }
  return json_text(object);
}

std::string search_text(const PatternSearch& search) {
  const bool is_repair = search.attempts.empty();
  const bool names_seat =
      search.goal.seats != Seats::Both && search.goal.claim != Claim::Everywhere;
  std::string text = fmt::format(
      "'{}' holds on {}{} with {}{}, and the verifier confirms the table as written ({}).\n",
      name_of(search.goal.claim), printable(search.table->game.name()),
      names_seat ? fmt::format(" in the {} seat", name_of(search.goal.seats)) : "",
      counted(search.table->size(), "picture"),
      is_repair ? " after " + counted(search.edits.size(), "edit") : "",
      counted(search.positions, "position"));
  for (const std::string& edit : search.edits) text += "  - " + edit + "\n";
  for (const auto& [method, size] : search.attempts)
    text += fmt::format("  {:>7}  {}\n", with_commas(size), method);
  if (is_repair && search.edits.empty()) return text;
  return text + fmt::format("The search {}, so fewer {} may do.\n",
                            search.was_stopped ? "was stopped early" : "is not exhaustive",
                            is_repair ? "edits" : "pictures");
}

std::string search_json(const PatternSearch& search, const std::string& toml) {
  Json object = new_document();
  object["verdict"] = name_of(Verdict::Proved);
  object["claim"] = name_of(search.goal.claim);
  object["seat"] = name_of(search.goal.seats);
  object["size"] = search.table->size();
  object["patterns"] = search.table->size();
  object["positions"] = search.positions;
  object["exhaustive"] = false;
  object["stopped"] = search.was_stopped;
  object["edits"] = search.edits;
  Json& methods = object["methods"] = Json::array();
  for (const auto& [method, size] : search.attempts) {
    Json& each = methods.emplace_back();
    each["name"] = method;
    each["size"] = size;
  }
  object["toml"] = toml;
  return json_text(object);
}

std::string timings_text(const TableTimings& timings) {
  std::string text = "matcher   ns a position   times the literal   positions compared\n";
  for (const auto& [name, nanoseconds, compared] : timings.matchers) {
    text += fmt::format("{:8}{:15.2f}{:20.1f}{:>21}\n", name, nanoseconds,
                        timings.matchers.front().nanoseconds / nanoseconds, with_commas(compared));
  }
  return text + fmt::format(
                    "The matchers agree. Times are processor time on one thread with {}, in "
                    "positions from random games.\n",
                    timings.instructions);
}

std::string timings_json(const TableTimings& timings) {
  Json object = new_document();
  object["instructions"] = timings.instructions;
  Json& matchers = object["matchers"] = Json::array();
  for (const auto& [name, nanoseconds, compared] : timings.matchers) {
    Json& each = matchers.emplace_back();
    each["name"] = name;
    each["nanoseconds"] = nanoseconds;
    each["compared"] = compared;
  }
  return json_text(object);
}

}  // namespace notakto
