// What libc++'s hash tables and shared pointers expect to find in a library. The layouts are those
// of its stable ABI, so that this builds without its headers.
#include <stddef.h>

// NOLINTBEGIN(bugprone-std-namespace-modification): this is the standard library
namespace std {

class type_info;

inline namespace __1 {

size_t __next_prime(size_t n) {
  if (n <= 2) return n == 0 ? 0 : 2;
  for (n |= 1;; n += 2) {
    size_t factor = 3;
    while (factor * factor <= n && n % factor != 0) factor += 2;
    if (factor * factor > n) return n;
  }
}

// FNV-1a.
size_t __hash_memory(const void* data, size_t size) noexcept {
  size_t hash = 0xcbf29ce484222325;
  for (size_t i = 0; i < size; ++i) {
    hash = (hash ^ static_cast<const unsigned char*>(data)[i]) * 0x100000001b3;
  }
  return hash;
}

// Both counts are one less than the owners.
struct __shared_count {
  virtual ~__shared_count();
  virtual void __on_zero_shared() noexcept = 0;

  long owners;
};

struct __shared_weak_count : __shared_count {
  ~__shared_weak_count() override;
  [[nodiscard]] virtual const void* __get_deleter(const type_info&) const noexcept;
  virtual void __on_zero_shared_weak() noexcept = 0;
  void __release_weak() noexcept;
  __shared_weak_count* lock() noexcept;

  long weak_owners;
};

__shared_count::~__shared_count() = default;
__shared_weak_count::~__shared_weak_count() = default;

const void* __shared_weak_count::__get_deleter(const type_info&) const noexcept { return nullptr; }

void __shared_weak_count::__release_weak() noexcept {
  if (weak_owners-- == 0) __on_zero_shared_weak();
}

__shared_weak_count* __shared_weak_count::lock() noexcept {
  if (owners < 0) return nullptr;
  ++owners;
  return this;
}

}  // namespace __1
}  // namespace std
// NOLINTEND(bugprone-std-namespace-modification)
