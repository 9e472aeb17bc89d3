#pragma once

#include <span>
#include <string>

#include "core/support/file.hpp"

namespace notakto {

struct ZipMember {
  std::string name;
  File contents;
};

/// Fails if libzip is not installed. Call it before long work that ends in `write_zip`.
void require_libzip();

/// Stores the members uncompressed and undated, so that equal members give equal bytes.
void write_zip(std::span<const ZipMember> members, const File& archive);

}  // namespace notakto
