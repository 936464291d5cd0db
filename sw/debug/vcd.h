// A value change dump with GTKWave's strings, and the save file that lays it out.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "sw/debug/stream_file.h"
#include "weft/sample.h"

namespace weft::debug {

// A nanosecond of the dump is a cycle.
class Vcd {
 public:
  enum class Radix : uint8_t { Hexadecimal, Decimal };
  enum class View : uint8_t { Shown, Folded };

  explicit Vcd(const std::string& name);

  // Signals belong to the latest group. A number that is absent floats, and a real stays as it was.
  void group(std::string_view name, int colour);

  // `read` takes a Sample. `spell` puts what it gave into words, only when that has changed.
  template <typename Spell = std::identity>
  void text(std::string name, View view, auto read, Spell spell = {}) {
    const auto format = [=](const auto& value) { return text_value(spell(value)); };
    add_text(std::move(name), view, on_change(read, format));
  }

  void number(const std::string& name, View view, unsigned bits, Radix radix, auto read) {
    add_number(name, view, bits, radix, on_change(read, number_value));
  }

  void real(std::string name, View view, auto read) {
    add_real(std::move(name), view, [=](const Sample& sample, bool) {
      const std::optional<double> number = read(sample);
      return number ? Value(real_value(*number)) : std::nullopt;
    });
  }

  void add(const Sample& sample);
  void check() const { file_.check(); }
  void finish();

 private:
  // As the dump has it, or nothing to keep the last. `anew` is set at the start of a window.
  using Value = std::optional<std::string>;
  using Reader = std::function<Value(const Sample&, bool anew)>;

  struct Signal {
    std::string name;         // with its range
    std::string declaration;  // its type and size
    View view;
    unsigned flags;  // GTKWave's
    Reader read;
    std::string blank;  // its value outside the window
    std::string code{}, value{};
  };

  struct Group {
    std::string name;
    int colour;
    std::vector<Signal> signals{};
  };

  static Reader on_change(auto read, auto format) {
    return [=, last = decltype(read(Sample()))()](const Sample& sample, bool anew) mutable {
      auto now = read(sample);
      return anew || now != last ? Value(format(last = std::move(now))) : std::nullopt;
    };
  }

  static std::string text_value(std::string_view text);
  static std::string number_value(std::optional<uint64_t> number);
  static std::string real_value(double number);

  void add_text(std::string name, View view, Reader read);
  void add_number(const std::string& name, View view, unsigned bits, Radix radix, Reader read);
  void add_real(std::string name, View view, Reader read);
  void write_header();
  void change(Signal& signal, const std::string& value);
  void close_window();
  [[nodiscard]] std::string layout() const;

  std::string name_;
  StreamFile file_;
  std::vector<Group> groups_;
  std::optional<uint64_t> first_, next_;  // cycles
};

// The save file beside a wave.
std::string layout_file(const std::string& wave);

}  // namespace weft::debug
