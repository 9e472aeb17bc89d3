#include "reports/labels/zip_archive.hpp"

#include <dlfcn.h>
#include <zip.h>

#include <algorithm>
#include <deque>
#include <exception>
#include <memory>
#include <tuple>

#include "core/support/fail.hpp"

namespace notakto {
namespace {

/// libzip brings OpenSSL with it. Linking them would add a third to the start of every command.
void* libzip_symbol(const char* name) {
  static void* const library = ::dlopen(NOTAKTO_ZIP_NAME, RTLD_NOW);
  void* const symbol = library != nullptr ? ::dlsym(library, name) : nullptr;
  if (symbol == nullptr) fail("a .npz file needs {}, which cannot be loaded", NOTAKTO_ZIP_NAME);
  return symbol;
}

#define LIBZIP(function) reinterpret_cast<decltype(&(function))>(libzip_symbol(#function))

/// One of our files as libzip reads or writes it; zip_source_function(3) has the commands.
class ZipSource {
 public:
  /// No exception may pass through libzip, so one is kept in `failure`.
  ZipSource(const File& file, std::exception_ptr& failure) : file_(file), failure_(failure) {}

  zip_source_t* open() {
    const auto call = [](void* self, void* data, zip_uint64_t size,
                         zip_source_cmd_t command) -> zip_int64_t {
      auto& source = *static_cast<ZipSource*>(self);
      try {
        return source.obey(command, {static_cast<std::byte*>(data), size});
      } catch (...) {
        source.failure_ = std::current_exception();
        return -1;
      }
    };
    return LIBZIP(zip_source_function_create)(call, this, nullptr);
  }

 private:
  zip_int64_t obey(zip_source_cmd_t command, std::span<std::byte> data) {
    switch (command) {
      case ZIP_SOURCE_SUPPORTS:
        return ZIP_SOURCE_SUPPORTS_WRITABLE;
      case ZIP_SOURCE_STAT: {
        auto& facts = *reinterpret_cast<zip_stat_t*>(data.data());
        facts.size = file_.size();
        facts.valid |= ZIP_STAT_SIZE;
        return sizeof(zip_stat_t);
      }
      case ZIP_SOURCE_OPEN:
      case ZIP_SOURCE_BEGIN_WRITE:
        return offset_ = 0;
      case ZIP_SOURCE_READ:
        data = data.first(std::min<std::uint64_t>(data.size(), file_.size() - offset_));
        if (!file_.read_at(offset_, data)) fail("{} is cut short", file_.name());
        offset_ += std::ssize(data);
        return std::ssize(data);
      case ZIP_SOURCE_WRITE:
        file_.write_at(offset_, data);
        offset_ += std::ssize(data);
        return std::ssize(data);
      case ZIP_SOURCE_SEEK:
      case ZIP_SOURCE_SEEK_WRITE:
        offset_ = LIBZIP(zip_source_seek_compute_offset)(offset_, file_.size(), data.data(),
                                                         data.size(), nullptr);
        return offset_ < 0 ? -1 : 0;
      case ZIP_SOURCE_TELL:
      case ZIP_SOURCE_TELL_WRITE:
        return offset_;
      case ZIP_SOURCE_ERROR: {
        const zip_error_t error{.zip_err = ZIP_ER_INTERNAL};
        return LIBZIP(zip_error_to_data)(&error, data.data(), data.size());
      }
      default:  // whoever owns the file closes, keeps or removes it
        return 0;
    }
  }

  const File& file_;
  std::exception_ptr& failure_;
  zip_int64_t offset_ = 0;
};

}  // namespace

void require_libzip() { LIBZIP(zip_close); }

void write_zip(std::span<const ZipMember> members, const File& archive) {
  constexpr zip_uint16_t kFirstDosDate = 0x21;
  std::exception_ptr failure;
  std::deque<ZipSource> sources;
  std::unique_ptr<zip_t, decltype(&zip_discard)> zip(
      LIBZIP(zip_open_from_source)(sources.emplace_back(archive, failure).open(), ZIP_TRUNCATE,
                                   nullptr),
      LIBZIP(zip_discard));
  const auto require = [&](bool succeeded) {
    if (failure) std::rethrow_exception(failure);
    if (!succeeded) {
      fail("cannot write {}: {}", archive.name(),
           zip ? LIBZIP(zip_strerror)(zip.get()) : "libzip cannot start an archive");
    }
  };
  require(zip != nullptr);
  for (const ZipMember& member : members) {
    const zip_int64_t index = LIBZIP(zip_file_add)(
        zip.get(), member.name.c_str(), sources.emplace_back(member.contents, failure).open(), 0);
    require(index >= 0 &&
            LIBZIP(zip_set_file_compression)(zip.get(), index, ZIP_CM_STORE, 0) == 0 &&
            LIBZIP(zip_file_set_dostime)(zip.get(), index, 0, kFirstDosDate, 0) == 0);
  }
  const bool is_closed = LIBZIP(zip_close)(zip.get()) == 0;
  if (is_closed) std::ignore = zip.release();  // closing has freed it
  require(is_closed);
}

#undef LIBZIP

}  // namespace notakto
