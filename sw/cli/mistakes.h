// What `weft` says of a command line that it cannot read.
#pragma once

#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include "toolchain/as/mistake.h"

namespace weft::cli {

inline std::string nearest(const std::string& word, const std::vector<std::string>& names) {
  const std::string guess = as::suggest(word, {names.begin(), names.end()});
  return guess.empty() ? "" : "; " + guess;
}

// Of a word that the command, or `weft` itself, had no use for.
inline std::string describe_extra(const CLI::App& command, const std::string& word) {
  std::vector<std::string> names;
  if (word.starts_with('-')) {
    for (const CLI::Option* option : command.get_options()) {
      for (const std::string& name : option->get_lnames()) names.push_back("--" + name);
    }
    const std::string option = word.substr(0, word.find('='));
    return fmt::format("{} has no option '{}'{}", command.get_name(), option,
                       nearest(option, names));
  }
  if (command.get_parent() != nullptr) {
    return fmt::format("'{}' is one argument too many{}", word,
                       command.get_name() == "run" ? "; the program's own go after --" : "");
  }
  for (const CLI::App* other : command.get_subcommands({})) names.push_back(other->get_name());
  return fmt::format("there is no command '{}'{}", word, nearest(word, names));
}

// A mistyped word comes first, since what seems to be missing may follow from it.
inline std::string describe_mistake(const CLI::App* app, const CLI::Error& error) {
  const bool is_own = !app->remaining().empty() || app->get_subcommands().empty();
  const CLI::App& command = is_own ? *app : *app->get_subcommands().front();
  std::vector<std::string> extras = command.remaining();
  std::erase(extras, "--");
  return fmt::format("weft: {}\nnote: see 'weft {}--help'\n",
                     extras.empty() ? error.what() : describe_extra(command, extras.front()),
                     is_own ? "" : command.get_name() + ' ');
}

}  // namespace weft::cli
