#include "sw/formats/element.h"

#include <fmt/format.h>

#include <algorithm>
#include <locale>
#include <sstream>

namespace weft::formats {
namespace {

// XML has no way to write most control characters, or bytes that are not UTF-8.
std::string writable(std::string text) {
  using Utf8 = std::codecvt<char32_t, char, std::mbstate_t>;
  static const Utf8& utf8 = std::use_facet<Utf8>(std::locale::classic());
  std::mbstate_t state{};
  char* const end = text.data() + text.size();
  for (char* at = text.data(); (at += utf8.length(state, at, end, text.size())) != end;) *at = '?';
  std::ranges::replace_if(
      text, [](unsigned char c) { return c < ' ' && c != '\n' && c != '\t'; }, '?');
  return text;
}

std::string view_box(double width, double height) {
  return fmt::format("0 0 {} {}", width, height);
}

}  // namespace

Element::Attribute::Attribute(const char* key, std::string text)
    : name(key), value(writable(std::move(text))) {}

Element::Attribute::Attribute(const char* key, double number)
    : name(key), value(fmt::format("{:.5g}", number)) {}

Element Element::add(const char* tag, std::initializer_list<Attribute> attributes) {
  pugi::xml_node child = node_.append_child(tag);
  for (const auto& [name, value] : attributes) child.append_attribute(name) = value.c_str();
  return Element(child);
}

Element Element::text(const std::string& words) {
  node_.append_child(pugi::node_pcdata).set_value(writable(words).c_str());
  return *this;
}

Element Element::picture(double width, double height) {
  Element svg = add("svg", {{"xmlns", "http://www.w3.org/2000/svg"},
                            {"width", fmt::to_string(width)},
                            {"height", fmt::to_string(height)},
                            {"viewBox", view_box(width, height)},
                            {"font-family", "sans-serif"},
                            {"font-size", 11}});
  svg.add("rect", {{"width", "100%"}, {"height", "100%"}, {"fill", "white"}});
  return svg;
}

Element Element::drawing(double width, double height) {
  return add("svg", {{"viewBox", view_box(width, height)}, {"role", "img"}});
}

Element Element::box(double x, double y, double width, double height, const std::string& fill) {
  return add("rect", {{"x", x}, {"y", y}, {"width", width}, {"height", height}, {"fill", fill}});
}

void Element::label(double x, double y, const char* anchor, const std::string& words) {
  add("text", {{"x", x}, {"y", y}, {"text-anchor", anchor}}).text(words);
}

void Element::heading(double x, double y, const std::string& words) {
  add("text", {{"x", x}, {"y", y}, {"font-weight", "bold"}}).text(words);
}

std::string Document::xml(const char* indent) const {
  std::ostringstream text;
  document_.save(text, indent);
  return std::move(text).str();
}

std::string Document::html() const {
  std::ostringstream page;
  page << "<!DOCTYPE html>\n";
  document_.save(
      page, "",
      pugi::format_raw | pugi::format_no_declaration | pugi::format_no_empty_element_tags);
  page << '\n';
  return std::move(page).str();
}

}  // namespace weft::formats
