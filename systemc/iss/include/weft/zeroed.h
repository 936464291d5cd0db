// A large array that starts as zeros. A page of it costs the host nothing until it is written.
#pragma once

#include <cstdlib>
#include <memory>
#include <new>

namespace weft {

struct Free {
  void operator()(void* memory) const { std::free(memory); }
};

template <typename Byte>
using Zeroed = std::unique_ptr<Byte[], Free>;

template <typename Byte>
Zeroed<Byte> make_zeroed(size_t count) {
  Zeroed<Byte> bytes(static_cast<Byte*>(std::calloc(count, sizeof(Byte))));
  if (!bytes && count != 0) throw std::bad_alloc();
  return bytes;
}

}  // namespace weft
