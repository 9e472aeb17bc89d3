// What the JSON renderers share. Nothing else includes it, since the library's header is heavy.
#pragma once

#include <cmath>
#include <nlohmann/json.hpp>
#include <optional>
#include <span>
#include <string>

#include "core/game/notation.hpp"
#include "solver/verify/result.hpp"

namespace notakto {

using Json = nlohmann::ordered_json;

inline Json new_document() { return {{"schema", 1}}; }

/// Bots write invalid UTF-8 and escape codes; only ASCII leaves here.
inline std::string json_text(const Json& value, int indent = 2) {
  return value.dump(indent, ' ', true, Json::error_handler_t::replace) + "\n";
}

inline double to_milliseconds(double seconds) { return std::round(seconds * 1000) / 1000; }

inline Json moves_json(std::span<const Move> moves) {
  Json list = Json::array();
  for (const Move move : moves) list.push_back(to_text(move));
  return list;
}

template <typename T>
void put_if_known(Json& object, const char* key, const std::optional<T>& value) {
  if (value) object[key] = *value;
}

inline void put_position(Json& object, const Notation& notation, Boards position) {
  object["position"] = to_text(notation.game().rules(), position);
  if (const auto& order = notation.bit_order())
    object["position_bits"] = order->encode(position[0]);
}

/// Null if there is none.
Json counterexample_json(const Notation& notation, const std::optional<Counterexample>& found);

}  // namespace notakto
