// Vector loads and stores.
#include <algorithm>
#include <utility>

#include "systemc/iss/vector.h"

namespace weft::iss {

using isa::Stem;

namespace {

// In the elements that the instruction moves, which for some is not vl.
size_t length(const VectorOp& op) {
  const isa::Group& data = op.d.layout.vd;
  switch (op.stem()) {
    case Stem::Vlr:
    case Stem::Vsr: return data.registers * op.hart.vlen / 8 >> data.eew;
    case Stem::Vlm:
    case Stem::Vsm: return (op.vl + 7) / 8;
    default: return op.vl;
  }
}

uint64_t index_at(const VectorOp& op, size_t i) {
  uint64_t index = 0;
  with_type(op.d.layout.vs2.eew, [&]<class T>(T) { index = element<T>(op.vs2, i); });
  return index;
}

// Moves single elements, from `i` to the first that would trap, and returns where it stopped. All
// that the loop needs is a copy, since a store of bytes would make the compiler load it again.
template <class T, bool IsStore, class Offset>
size_t move_regular(const VectorOp& op, size_t i, size_t end, uint64_t base, Offset offset_of) {
  uint8_t* const memory = op.hart.memory.get();
  uint8_t* const group = op.vd;
  const uint8_t* const mask = op.mask;
  for (const uint64_t memory_bytes = op.hart.memory_bytes; i < end; ++i) {
    if (mask && !element<bool>(mask, i)) continue;
    const uint64_t place = base - memory_base + offset_of(i);
    if (place % sizeof(T) != 0 || place >= memory_bytes) break;
    if constexpr (IsStore) {
      store_bytes(memory + place, element<T>(group, i));
    } else {
      set_element<T>(group, i, load_bytes<T>(memory + place));
    }
  }
  return i;
}

template <class T>
void access(const VectorOp& op) {
  Hart& hart = op.hart;
  const isa::VectorLayout& layout = op.d.layout;
  const bool is_store = op.d.row->is_vector_store();
  const bool indexed = layout.vs2.registers != 0;
  const bool strided = op.stem() == Stem::Vlse || op.stem() == Stem::Vsse;
  const uint64_t base = hart.x[op.d.rs1];
  const uint64_t stride = strided ? hart.x[op.d.rs2] : layout.fields * sizeof(T);
  const size_t end = length(op);
  size_t i = std::exchange(hart.csr.vstart, 0);

  const size_t bytes = end * sizeof(T);
  const bool one_block =
      i == 0 && !op.mask && !indexed && layout.fields == 1 && stride == sizeof(T);
  if (one_block && base % sizeof(T) == 0 && hart.in_memory(base, bytes) && !hart.record) {
    uint8_t* const block = &hart.memory[base - memory_base];
    is_store ? std::copy_n(op.vd, bytes, block) : std::copy_n(block, bytes, op.vd);
    return;
  }

  if (layout.fields == 1 && !hart.record) {
    const auto move = [&](auto offset_of) {
      i = is_store ? move_regular<T, true>(op, i, end, base, offset_of)
                   : move_regular<T, false>(op, i, end, base, offset_of);
    };
    if (indexed) {
      with_type(layout.vs2.eew, [&]<class Index>(Index) {
        move([indices = op.vs2](size_t k) { return element<Index>(indices, k); });
      });
    } else {
      move([stride](size_t k) { return k * stride; });
    }
    if (i == end) return;
  }

  const size_t field_bytes = layout.vd.registers / layout.fields * (hart.vlen / 8);
  try {
    for (; i < end; ++i) {
      if (op.mask && !element<bool>(op.mask, i)) continue;
      const uint64_t segment = base + (indexed ? index_at(op, i) : i * stride);
      for (size_t field = 0; field < layout.fields; ++field) {
        const uint64_t address = segment + field * sizeof(T);
        uint8_t* const group = op.vd + field * field_bytes;
        if (is_store) {
          hart.store(address, element<T>(group, i), i);
        } else {
          set_element<T>(group, i, hart.load<T>(address));
        }
      }
    }
  } catch (const Trap&) {
    if (op.stem() != Stem::Vleff || i == 0) {
      hart.csr.vstart = i;
      throw;
    }
    hart.csr.vl = i;
  }
}

}  // namespace

void execute_vector_access(const VectorOp& op) {
  with_type(op.d.layout.vd.eew, [&]<class T>(T) { access<T>(op); });
}

}  // namespace weft::iss
