#include "reports/render/json.hpp"
#include "reports/render/json_value.hpp"

namespace notakto {
namespace {

Json evidence_json(const Evidence& evidence) {
  Json object = Json::object();
  put_if_known(object, "live_by_inclusion_exclusion", evidence.live_by_inclusion_exclusion);
  object.update({{"seed", evidence.seed},
                 {"slabs", evidence.slabs},
                 {"slabs_with_live_positions", evidence.live_slabs},
                 {"slabs_sampled", evidence.sampled_slabs},
                 {"samples_checked_against_children", evidence.checked_by_children},
                 {"samples_checked_by_minimax", evidence.checked_by_minimax}});
  return object;
}

Json costs_json(const SweepCosts& costs) {
  return {{"symmetries", costs.symmetries},
          {"blocks", costs.blocks},
          {"ranks", costs.ranks},
          {"memory_bytes", costs.memory_bytes},
          {"network_bytes_received", costs.bytes_received},
          {"disk_bytes", costs.disk.most_disk_bytes},
          {"disk_bytes_written", costs.disk.bytes_written},
          {"disk_bytes_read", costs.disk.bytes_read},
          {"disk_wait_seconds", to_milliseconds(costs.disk.seconds_waited)},
          {"resumed_at_step", costs.resumed_at_step}};
}

}  // namespace

std::string solved_json(const Game& game, Boards from, const Solved& solved, double seconds) {
  Json object = new_document();
  object.update({{"game", game.rules().name()},
                 {"boards", game.boards()},
                 {"from", to_text(game.rules(), from)},
                 {"winner", solved.winning_moves.empty() ? "second" : "first"},
                 {"winning_moves", moves_json(solved.winning_moves)}});
  put_if_known(object, "live", solved.live);
  put_if_known(object, "lost", solved.lost);
  put_if_known(object, "nim_value", solved.nim_value);
  if (!solved.lost_by_marks.empty()) object["lost_by_marks"] = solved.lost_by_marks;
  if (solved.evidence) object["evidence"] = evidence_json(*solved.evidence);
  object["notes"] = solved.notes;
  object["timing"] = {{"seconds", to_milliseconds(seconds)}, {"engine", solved.engine}};
  if (solved.costs) object["timing"].update(costs_json(*solved.costs));
  return json_text(object);
}

std::string analysis_json(const Notation& notation, Boards position,
                          std::span<const Move> winning) {
  Json object = new_document();
  put_position(object, notation, position);
  object["outcome"] = winning.empty() ? "loss" : "win";
  object["winning_moves"] = moves_json(winning);
  return json_text(object, -1);
}

std::string move_json(const Notation& notation, Boards position, std::span<const Move> moves,
                      const std::string& entry) {
  Json object = new_document();
  object.update({{"moves", moves_json(moves)}, {"result", nullptr}, {"entry", entry}});
  if (!moves.empty()) {
    const Position result = marked(position, moves.front());
    const auto& order = notation.bit_order();
    object["result"] =
        order ? Json(order->encode(result[0])) : Json(to_text(notation.game().rules(), result));
  }
  return json_text(object);
}

}  // namespace notakto
