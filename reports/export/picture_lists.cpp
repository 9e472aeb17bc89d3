#include "reports/export/picture_lists.hpp"

#include <algorithm>

#include "core/support/sort_unique.hpp"
#include "core/support/text.hpp"

namespace notakto {
namespace {

std::string signs_of(const BoardPicture& part, int cells) {
  std::string signs;
  for (int cell = 0; cell < cells; ++cell) signs += part.sign_at(cell);
  return signs;
}

std::string least_text(const PatternTable& table, const Picture& picture) {
  const int cells = table.game.rules().cells();
  std::vector<std::string> parts;
  for (const BoardPicture& part : picture) {
    std::string& least = parts.emplace_back(signs_of(part, cells));
    for (const BoardPicture& turned : table.orientations_of(0, part))
      least = std::min(least, signs_of(turned, cells));
  }
  if (table.symmetry != PatternSymmetry::None) std::ranges::sort(parts);
  return join(parts, "+");
}

}  // namespace

PictureLists list_pictures(const PatternTable& table) {
  PictureLists lists;
  for (std::size_t number = 0; number < table.size(); ++number) {
    std::string text = picture_text(table.game, table.picture(number));
    std::erase(text, '/');
    if (number < table.rules.size()) {
      lists.rules.push_back(text);
    } else if (text.find('?') != std::string::npos) {
      lists.wide.push_back(text);
    } else {
      lists.exact.push_back(least_text(table, table.picture(number)));
    }
  }
  sort_unique(lists.exact);
  return lists;
}

}  // namespace notakto
