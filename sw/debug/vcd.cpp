#include "sw/debug/vcd.h"

#include <fmt/format.h>

#include <filesystem>

namespace weft::debug {
namespace {

// GTKWave's flags for a trace.
constexpr unsigned as_hexadecimal = 0x22, as_decimal = 0x24, as_it_is = 0x20;
constexpr unsigned group_begins = 0x800200, group_ends = 0x1000200;
constexpr unsigned folded_begins = 0xc00200, folded_ends = 0x1401200;

// At this zoom a cycle is some twenty pixels wide.
constexpr int zoom = -4;

// Counts from 1 in the digits '!' to '~', as converters expect.
std::string signal_code(size_t number) {
  constexpr size_t digits = '~' - '!' + 1;
  std::string code;
  for (; number != 0; number = (number - 1) / digits) {
    code += static_cast<char>('!' + (number - 1) % digits);
  }
  return code;
}

}  // namespace

std::string layout_file(const std::string& wave) {
  return std::filesystem::path(wave).replace_extension(".gtkw");
}

Vcd::Vcd(const std::string& name) : name_(name), file_(name, wave_format(name)) {}

void Vcd::group(std::string_view name, int colour) {
  groups_.push_back({std::string(name), colour});
}

// A value ends at the first blank, so all but plain characters are escaped. None may be empty.
std::string Vcd::text_value(std::string_view text) {
  std::string value = "s";
  for (const unsigned char c : text.empty() ? " " : text) {
    if (c > ' ' && c < 0x7f && c != '\\') {
      value += static_cast<char>(c);
    } else {
      value += {'\\', static_cast<char>('0' + c / 64), static_cast<char>('0' + c / 8 % 8),
                static_cast<char>('0' + c % 8)};
    }
  }
  return value;
}

std::string Vcd::number_value(std::optional<uint64_t> number) {
  return number ? fmt::format("b{:b}", *number) : "bz";
}

std::string Vcd::real_value(double number) { return fmt::format("r{}", number); }

void Vcd::add_text(std::string name, View view, Reader read) {
  groups_.back().signals.push_back(
      {std::move(name), "string 1", view, as_it_is, std::move(read), text_value("")});
}

void Vcd::add_number(const std::string& name, View view, unsigned bits, Radix radix, Reader read) {
  groups_.back().signals.push_back(
      {fmt::format("{}[{}:0]", name, bits - 1), fmt::format("wire {}", bits), view,
       radix == Radix::Decimal ? as_decimal : as_hexadecimal, std::move(read), number_value({})});
}

void Vcd::add_real(std::string name, View view, Reader read) {
  groups_.back().signals.push_back(
      {std::move(name), "real 64", view, as_it_is, std::move(read), real_value(0)});
}

void Vcd::write_header() {
  file_.write("$version Weft $end\n$timescale 1ns $end\n$scope module weft $end\n");
  size_t count = 0;
  for (Group& group : groups_) {
    file_.write(fmt::format("$scope module {} $end\n", group.name));
    for (Signal& signal : group.signals) {
      signal.code = signal_code(++count);
      std::string name = signal.name;
      if (const size_t range = name.find('['); range != std::string::npos) name.insert(range, " ");
      file_.write(fmt::format("$var {} {} {} $end\n", signal.declaration, signal.code, name));
    }
    file_.write("$upscope $end\n");
  }
  file_.write("$upscope $end\n$enddefinitions $end\n");
}

void Vcd::change(Signal& signal, const std::string& value) {
  if (value == signal.value) return;
  signal.value = value;
  file_.write(value + ' ' + signal.code + '\n');
}

void Vcd::close_window() {
  file_.write(fmt::format("#{}\n", next_.value_or(0)));
  for (Group& group : groups_) {
    for (Signal& signal : group.signals) change(signal, signal.blank);
  }
}

void Vcd::add(const Sample& sample) {
  const bool anew = next_ != sample.cycle;
  if (!first_) {
    write_header();
    first_ = sample.cycle;
  } else if (anew) {
    close_window();
  }
  next_ = sample.cycle + 1;
  file_.write(fmt::format("#{}\n", sample.cycle));
  for (Group& group : groups_) {
    for (Signal& signal : group.signals) {
      if (const Value value = signal.read(sample, anew)) {
        change(signal, *value);
      } else if (signal.value.empty()) {
        change(signal, signal.blank);
      }
    }
  }
}

std::string Vcd::layout() const {
  std::string text = "[*] Written by Weft. A nanosecond is a cycle.\n";
  // GTKWave has no escapes, and does without the name when it is given the wave as well.
  if (const std::string path = std::filesystem::absolute(name_);
      path.find_first_of("\"\n\r") == std::string::npos) {
    text += fmt::format("[dumpfile] \"{}\"\n[savefile] \"{}\"\n", path, layout_file(path));
  }
  text += fmt::format("[timestart] {}\n[size] 1600 1000\n*{} -1\n", first_.value_or(0), zoom);
  text += "[signals_width] 260\n[sst_expanded] 0\n";
  for (const Group& group : groups_) {
    const auto list = [&](View view) {
      std::string lines;
      for (const Signal& signal : group.signals) {
        if (signal.view != view) continue;
        lines += fmt::format("@{:x}\n[color] {}\nweft.{}.{}\n", signal.flags, group.colour,
                             group.name, signal.name);
      }
      return lines;
    };
    text += fmt::format("@{:x}\n-{}\n{}", group_begins, group.name, list(View::Shown));
    if (const std::string more = list(View::Folded); !more.empty()) {
      text += fmt::format("@{:x}\n-more\n{}@{:x}\n-more\n", folded_begins, more, folded_ends);
    }
    text += fmt::format("@{:x}\n-{}\n", group_ends, group.name);
  }
  return text;
}

void Vcd::finish() {
  if (!first_) write_header();
  close_window();
  OutputFile save(layout_file(name_));
  save.stage(layout());
  file_.commit();
  save.commit();
}

}  // namespace weft::debug
