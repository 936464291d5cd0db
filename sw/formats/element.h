// Writes XML, SVG and HTML. No text can become markup, or make the document ill-formed.
#pragma once

#include <initializer_list>
#include <pugixml.hpp>
#include <string>

namespace weft::formats {

class Element {
 public:
  struct Attribute {
    Attribute(const char* key, std::string text);
    Attribute(const char* key, double number);  // to five digits

    const char* name;
    std::string value;
  };

  explicit Element(pugi::xml_node node) : node_(node) {}

  // Returns the new child.
  Element add(const char* tag, std::initializer_list<Attribute> attributes = {});
  Element text(const std::string& words);

  // Of SVG. A picture is a file of its own, and a drawing takes the width that a page gives it.
  Element picture(double width, double height);
  Element drawing(double width, double height);
  Element box(double x, double y, double width, double height, const std::string& fill);
  void label(double x, double y, const char* anchor, const std::string& words);
  void heading(double x, double y, const std::string& words);
  void tooltip(const std::string& words) { add("title").text(words); }

 private:
  pugi::xml_node node_;
};

class Document {
 public:
  [[nodiscard]] Element root() const { return Element(document_); }

  [[nodiscard]] std::string xml(const char* indent = "") const;
  [[nodiscard]] std::string html() const;

 private:
  pugi::xml_document document_;
};

}  // namespace weft::formats
