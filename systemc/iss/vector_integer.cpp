// Vector integer and fixed-point arithmetic. Throughout, a is vs2[i], b is vs1[i] or the scalar
// operand, and d is vd[i]. T and S are SEW wide, unsigned and signed; WideT and WideS twice that.
#include <algorithm>
#include <limits>

#include "systemc/iss/vector.h"

namespace weft::iss {

using isa::Shape;
using isa::Stem;

namespace {

// value / 2^shift, rounded as vxrm says.
template <class T>
T round_off(T value, unsigned shift, unsigned vxrm) {
  if (shift == 0) return value;
  const T kept = value >> shift;
  const bool odd = kept & 1;
  const bool half = value >> (shift - 1) & 1;
  const bool rest = value & ((T{1} << (shift - 1)) - 1);
  const std::array up{half, half && (rest || odd), false, !odd && (half || rest)};
  return kept + up[vxrm];
}

template <class T, class Wide>
T saturate(Wide value, bool& vxsat) {
  const Wide clipped =
      std::clamp<Wide>(value, std::numeric_limits<T>::min(), std::numeric_limits<T>::max());
  vxsat |= clipped != value;
  return static_cast<T>(clipped);
}

template <class T, unsigned Factor>
void extend(const VectorOp& op) {
  if constexpr (sizeof(T) >= Factor) {
    using Narrow = UnsignedOf<sizeof(T) / Factor>;
    const bool is_signed = op.stem() == Stem::Vsext;
    op.map<T, Narrow>([=](Narrow a) { return is_signed ? sign_extend(a) : a; });
  }
}

// The widening adds and subtracts, whose vs2 may be wide already.
template <class Wide, class Narrow>
void add_wide(const VectorOp& op, int sign) {
  const auto add = [=](uint64_t a, uint64_t b) { return a + b * sign; };
  op.d.row->vs2 == Shape::Wide ? op.map<Wide, Wide, Narrow>(add) : op.map<Wide, Narrow>(add);
}

// The instructions with an operand of twice SEW.
template <class T>
void mixed_width(const VectorOp& op) {
  using S = SignedOf<sizeof(T)>;
  using WideT = UnsignedOf<2 * sizeof(T)>;
  using WideS = SignedOf<2 * sizeof(T)>;
  constexpr unsigned wide_bits = bits_of<WideT>;
  Csrs& csr = op.hart.csr;
  // Each operand is extended to 64 bits as its type says.
  const auto add = [](uint64_t a, uint64_t b) { return a + b; };
  const auto mul = [](uint64_t a, uint64_t b) { return a * b; };
  const auto macc = [](uint64_t a, uint64_t b, uint64_t d) { return a * b + d; };

  switch (op.stem()) {
    case Stem::Vwaddu: add_wide<WideT, T>(op, 1); break;
    case Stem::Vwadd: add_wide<WideT, S>(op, 1); break;
    case Stem::Vwsubu: add_wide<WideT, T>(op, -1); break;
    case Stem::Vwsub: add_wide<WideT, S>(op, -1); break;
    case Stem::Vwmulu: op.map<WideT, T, T>(mul); break;
    case Stem::Vwmulsu: op.map<WideT, S, T>(mul); break;
    case Stem::Vwmul: op.map<WideT, S, S>(mul); break;
    case Stem::Vwmaccu: op.map<WideT, T, T>(macc); break;
    case Stem::Vwmacc: op.map<WideT, S, S>(macc); break;
    case Stem::Vwmaccsu: op.map<WideT, T, S>(macc); break;
    case Stem::Vwmaccus: op.map<WideT, S, T>(macc); break;
    case Stem::Vwredsumu: op.reduce<WideT, T>(add); break;
    case Stem::Vwredsum: op.reduce<WideT, S>(add); break;
    case Stem::Vnsrl: op.map<T, WideT, T>([](WideT a, T b) { return a >> b % wide_bits; }); break;
    case Stem::Vnsra: op.map<T, WideS, T>([](WideS a, T b) { return a >> b % wide_bits; }); break;
    case Stem::Vnclipu:
      op.map<T, WideT, T>([&](WideT a, T b) {
        return saturate<T>(round_off(a, b % wide_bits, csr.vxrm), csr.vxsat);
      });
      break;
    case Stem::Vnclip:
      op.map<T, WideS, T>([&](WideS a, T b) {
        return saturate<S>(round_off(a, b % wide_bits, csr.vxrm), csr.vxsat);
      });
      break;
    default: Hart::illegal(op.d);
  }
}

template <class T>
void arithmetic(const VectorOp& op) {
  using S = SignedOf<sizeof(T)>;
  using Exact = SignedOf<sizeof(T) < 8 ? 8 : 16>;  // holds any sum, and any signed product
  constexpr unsigned bits = bits_of<T>;
  const unsigned vxrm = op.hart.csr.vxrm;
  bool& vxsat = op.hart.csr.vxsat;
  const auto add = [](T a, T b) { return a + b; };
  const auto bit_and = [](T a, T b) { return a & b; };
  const auto bit_or = [](T a, T b) { return a | b; };
  const auto bit_xor = [](T a, T b) { return a ^ b; };
  const auto min = [](auto a, auto b) { return std::min(a, b); };
  const auto max = [](auto a, auto b) { return std::max(a, b); };
  const auto less = [](auto a, auto b) { return a < b; };
  const auto less_equal = [](auto a, auto b) { return a <= b; };
  const auto greater = [](auto a, auto b) { return a > b; };
  const auto shift_right = [](auto a, T b) { return a >> b % bits; };
  const auto high = [](auto a, auto b) { return multiply_high(a, b); };
  const auto divide = [](auto a, auto b) { return quotient(a, b); };
  const auto modulo = [](auto a, auto b) { return remainder(a, b); };
  const auto saturating_add = [&]<class E>(E a, E b) { return saturate<E>(Exact{a} + b, vxsat); };
  const auto saturating_sub = [&]<class E>(E a, E b) { return saturate<E>(Exact{a} - b, vxsat); };
  const auto averaging_add = [=](Exact a, Exact b) { return round_off(a + b, 1, vxrm); };
  const auto averaging_sub = [=](Exact a, Exact b) { return round_off(a - b, 1, vxrm); };
  const auto scale = [=](auto a, T b) { return round_off(a, b % bits, vxrm); };

  switch (op.stem()) {
    case Stem::Vadd: op.map<T>(add); break;
    case Stem::Vsub: op.map<T>([](T a, T b) { return a - b; }); break;
    case Stem::Vrsub: op.map<T>([](T a, T b) { return b - a; }); break;
    case Stem::Vand: op.map<T>(bit_and); break;
    case Stem::Vor: op.map<T>(bit_or); break;
    case Stem::Vxor: op.map<T>(bit_xor); break;
    case Stem::Vminu: op.map<T>(min); break;
    case Stem::Vmin: op.map<S>(min); break;
    case Stem::Vmaxu: op.map<T>(max); break;
    case Stem::Vmax: op.map<S>(max); break;
    case Stem::Vsll: op.map<T>([](T a, T b) { return a << b % bits; }); break;
    case Stem::Vsrl: op.map<T>(shift_right); break;
    case Stem::Vsra: op.map<S>(shift_right); break;

    case Stem::Vadc: op.map_with_v0<T, T>([](T a, T b, bool c) { return a + b + c; }); break;
    case Stem::Vsbc: op.map_with_v0<T, T>([](T a, T b, bool c) { return a - b - c; }); break;
    case Stem::Vmadc:
      op.map_with_v0<bool, T>([](Exact a, Exact b, bool c) { return (a + b + c) >> bits; });
      break;
    case Stem::Vmsbc:
      op.map_with_v0<bool, T>([](Exact a, Exact b, bool c) { return a - b - c < 0; });
      break;

    case Stem::Vmseq: op.map<bool, T>([](T a, T b) { return a == b; }); break;
    case Stem::Vmsne: op.map<bool, T>([](T a, T b) { return a != b; }); break;
    case Stem::Vmsltu: op.map<bool, T>(less); break;
    case Stem::Vmslt: op.map<bool, S>(less); break;
    case Stem::Vmsleu: op.map<bool, T>(less_equal); break;
    case Stem::Vmsle: op.map<bool, S>(less_equal); break;
    case Stem::Vmsgtu: op.map<bool, T>(greater); break;
    case Stem::Vmsgt: op.map<bool, S>(greater); break;

    case Stem::Vmul: op.map<T>([](uint64_t a, T b) { return a * b; }); break;
    case Stem::Vmulhu: op.map<T>(high); break;
    case Stem::Vmulh: op.map<S>(high); break;
    case Stem::Vmulhsu: op.map<T, S, T>(high); break;
    case Stem::Vmacc: op.map<T>([](T a, uint64_t b, T d) { return b * a + d; }); break;
    case Stem::Vnmsac: op.map<T>([](T a, uint64_t b, T d) { return d - b * a; }); break;
    case Stem::Vmadd: op.map<T>([](T a, uint64_t b, T d) { return b * d + a; }); break;
    case Stem::Vnmsub: op.map<T>([](T a, uint64_t b, T d) { return a - b * d; }); break;
    case Stem::Vdivu: op.map<T>(divide); break;
    case Stem::Vdiv: op.map<S>(divide); break;
    case Stem::Vremu: op.map<T>(modulo); break;
    case Stem::Vrem: op.map<S>(modulo); break;

    case Stem::Vsaddu: op.map<T>(saturating_add); break;
    case Stem::Vsadd: op.map<S>(saturating_add); break;
    case Stem::Vssubu: op.map<T>(saturating_sub); break;
    case Stem::Vssub: op.map<S>(saturating_sub); break;
    case Stem::Vaaddu: op.map<T>(averaging_add); break;
    case Stem::Vaadd: op.map<S>(averaging_add); break;
    case Stem::Vasubu: op.map<T>(averaging_sub); break;
    case Stem::Vasub: op.map<S>(averaging_sub); break;
    case Stem::Vssrl: op.map<T>(scale); break;
    case Stem::Vssra: op.map<S>(scale); break;
    case Stem::Vsmul:
      op.map<S>(
          [&](Exact a, Exact b) { return saturate<S>(round_off(a * b, bits - 1, vxrm), vxsat); });
      break;

    case Stem::Vredsum: op.reduce<T>(add); break;
    case Stem::Vredand: op.reduce<T>(bit_and); break;
    case Stem::Vredor: op.reduce<T>(bit_or); break;
    case Stem::Vredxor: op.reduce<T>(bit_xor); break;
    case Stem::Vredminu: op.reduce<T>(min); break;
    case Stem::Vredmin: op.reduce<S>(min); break;
    case Stem::Vredmaxu: op.reduce<T>(max); break;
    case Stem::Vredmax: op.reduce<S>(max); break;

    case Stem::Vzext:
    case Stem::Vsext:
      if (op.d.row->vs2 == Shape::Half) extend<T, 2>(op);
      if (op.d.row->vs2 == Shape::Quarter) extend<T, 4>(op);
      if (op.d.row->vs2 == Shape::Eighth) extend<T, 8>(op);
      break;
    default:
      if constexpr (sizeof(T) < 8) mixed_width<T>(op);
  }
}

}  // namespace

void execute_vector_integer(const VectorOp& op) {
  with_type(op.sew, [&]<class T>(T) { arithmetic<T>(op); });
}

}  // namespace weft::iss
