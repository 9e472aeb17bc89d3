#include "reports/labels/npz.hpp"

#include <fmt/format.h>

namespace notakto {
namespace {

/// Version 1.0 of the format, which pads the header to a multiple of 64 bytes.
std::string npy_header(std::string_view type, const std::vector<std::uint64_t>& shape) {
  const std::string magic("\x93NUMPY\x01\x00", 8);
  std::string lengths;
  for (const std::uint64_t length : shape) lengths += fmt::format("{},", length);
  std::string text =
      fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': ({})}}", type, lengths);
  text.append(63 - ((magic.size() + 2 + text.size()) % 64), ' ') += '\n';
  return magic + static_cast<char>(text.size() % 256) + static_cast<char>(text.size() / 256) + text;
}

}  // namespace

std::size_t NpzWriter::declare(const std::string& name, std::string_view type,
                               const std::vector<std::uint64_t>& shape) {
  members_.push_back({.name = name + ".npy", .contents = out_.scratch()});
  append(members_.size() - 1, npy_header(type, shape));
  return members_.size() - 1;
}

void NpzWriter::append(std::size_t array, std::string_view bytes) {
  members_[array].contents.append(std::as_bytes(std::span(bytes)));
}

}  // namespace notakto
