#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <iostream>

#include "check.hpp"

namespace {

constexpr std::string_view kUsage = R"(Usage: notakto-check FILE

Confirms a certificate or a saved solution by local rules alone, and prints what it has confirmed.
Exit codes: 0 valid, 1 invalid, 2 unreadable.

Examples:
  notakto verify rev-b --certificate proof.txt && notakto-check proof.txt
  notakto solve 6x6 --save 6x6.table && notakto-check 6x6.table
)";

/// Mapped until the process ends.
std::span<const std::byte> map_file(const char* path) {
  const int file = ::open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  struct stat status{};
  if (file < 0 || ::fstat(file, &status) != 0) throw check::Unreadable(std::strerror(errno));
  if (!S_ISREG(status.st_mode) || status.st_size == 0)
    throw check::Unreadable("it is empty, or not a regular file");
  const auto size = static_cast<std::size_t>(status.st_size);
  void* start = ::mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file, 0);
  if (start == MAP_FAILED) throw check::Unreadable(std::strerror(errno));
  return {static_cast<const std::byte*>(start), size};
}

}  // namespace

int main(int argc, char** argv) {
  std::string path = argc == 2 ? argv[1] : "";
  if (path == "--help" || path == "-h" || path == "--version") {
    std::cout << (path == "--version" ? "notakto-check " NOTAKTO_VERSION "\n" : kUsage);
    return 0;
  }
  if (argc != 2) {
    std::cerr << kUsage;
    return 2;
  }
  std::ranges::replace_if(path, [](unsigned char c) { return c < ' ' || c > '~'; }, '?');
  try {
    const std::string confirmed = check::confirm(map_file(argv[1]));
    std::cout << "VALID. " << confirmed << '\n';
    return 0;
  } catch (const check::Invalid& error) {
    std::cout << "INVALID. " << path << ": " << error.what() << '\n';
    return 1;
  } catch (const std::exception& error) {
    std::cerr << "notakto-check: cannot read " << path << ": " << error.what() << '\n';
    return 2;
  }
}
