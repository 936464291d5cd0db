// Short sequences that other vector cores got wrong, and that chance alone would seldom draw.
#include "toolchain/random/builder.h"

namespace weft::random {

// An item of the class, if the present vtype and vl allow one.
void Builder::follow(Class wanted, const Wish& wish) {
  for (int attempt = 0; attempt < 10; ++attempt) {
    const Row* row = draw(wanted);
    if (!row) return;
    if (!row->is_vector()) {
      start_item();
      return access_item(*row, false);
    }
    const Combination combination{row, vtype_, false};
    if (!combination.layout()) continue;
    if (!affordable(beats(combination, vl_))) return;
    start_item();
    return vector_item(*row, wish);
  }
}

// Registers are cleared, written a short way, perhaps copied, and then reduced whole.
void Builder::partly_used_accumulator() {
  if (nested_) return;
  const isa::Vtype vtype = draw_vtype();
  const int64_t vlmax = vtype.vlmax(vlen());
  const bool is_narrow = dice_.percent(50);
  start_item();
  line("vsetvli t6, zero, e8, m{}, ta, ma", is_narrow ? 2 : 8);
  for (const unsigned v : v_) line("vmv.v.i v{}, 0", v & (is_narrow ? ~1U : ~7U));
  vset_item(vsetvli(), vtype, draw_avl(vtype));
  for (int64_t count = dice_.between(1, 3); count > 0; --count) {
    follow(dice_.pick(std::array{is::unit_load, is::unit_load, is::load, is::arithmetic,
                                 is::whole_register}),
           {.at_once = true});
  }
  start_item();
  vset_item(vsetvli(), vtype, dice_.percent(70) ? vlmax : dice_.between(1, vlmax));
  follow(is::reduction, {.masked = dice_.percent(20), .chained = true, .at_once = true});
}

// Enough dependent scalar work, with little between, to fill the core's queues.
void Builder::scalar_burst() {
  const Group favourite = dice_.percent(70) ? Fp : Integer;
  for (int64_t count = dice_.between(4, 24); count > 0; --count) {
    if (dice_.percent(25)) {
      follow(dice_.percent(50) ? is::scalar_load : is::scalar_store, {});
    } else if (!repertoire_.groups[favourite].empty()) {
      start_item();
      scalar_item(draw(repertoire_.groups[favourite]), dice_.percent(80));
    }
  }
}

void Builder::hazard_items() {
  const Wish first{};
  const Wish next{.at_once = true};
  const Wish consumer{.chained = true, .at_once = true};
  const Wish masked{.masked = true, .at_once = true};
  const Wish new_mask{.to_v0 = true, .chained = true, .at_once = true};
  const auto maskable_arithmetic = [](const Row& row) {
    return is::arithmetic(row) && is::maskable(row);
  };
  switch (dice_.below(15)) {
    case 0:
      follow(dice_.percent(50) ? is::whole_register : is::arithmetic, first);
      if (!nested_ && dice_.percent(60)) change_vtype(draw_vtype());
      return follow(is::arithmetic, consumer);
    case 1:
      follow(is::unit_load, first);
      follow(is::compare, new_mask);
      follow(maskable_arithmetic, masked);
      return follow(is::unit_store, consumer);
    case 2: follow(is::maskable, {.masked = true}); return follow(is::mask_maker, new_mask);
    case 3: follow(is::compare, {.to_v0 = true}); return follow(is::mask_count, masked);
    case 4: follow(is::reduction, first); return follow(is::slide, consumer);
    case 5: follow(is::compress, first); return follow(is::unit_store, consumer);
    case 6: follow(is::unit_stride, first); return follow(is::unit_stride, next);
    case 7: follow(is::multiply, first); return follow(is::arithmetic, consumer);
    case 8:
      follow(is::unit_stride, first);
      follow(dice_.percent(50) ? is::scalar_load : is::scalar_store, next);
      return follow(is::unit_stride, next);
    case 9: follow(is::scalar_store, first); return follow(is::access, next);
    case 10:
      follow(dice_.pick(std::array{is::fp, is::fp_divide, is::square_root, is::conversion}), first);
      return line("csrwi frm, {}", dice_.below(5));
    case 11: return partly_used_accumulator();
    case 12: return scalar_burst();
    case 13:
      follow(dice_.percent(50) ? is::store : is::scalar_store, first);
      return follow(is::indexed, next);
    default: follow(is::fixed_point_rounding, first); return line("csrwi vxrm, {}", dice_.below(4));
  }
}

}  // namespace weft::random
