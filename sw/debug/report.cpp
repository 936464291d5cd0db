#include "sw/debug/report.h"

#include <fmt/format.h>

#include <ranges>
#include <sstream>

#include "sw/debug/charts.h"
#include "sw/debug/summary.h"

namespace weft::debug {
namespace {

constexpr size_t table_rows = 12, chime_charts = 3, roofline_points = 6;

// It must have no character that XML escapes.
constexpr const char* page_style = R"(
body { font: 14px/1.45 system-ui, sans-serif; color: #222; background: #fff;
       max-width: 1100px; margin: 24px auto; padding: 0 16px }
h1 { font-size: 22px; margin: 0; overflow-wrap: anywhere }
h2 { font-size: 17px; margin: 26px 0 4px; border-bottom: 1px solid #ddd }
h3 { font-size: 14px; margin: 12px 0 4px }
p { margin: 4px 0 8px; color: #555 }
p.headline { font-size: 17px; color: #222 }
table { border-collapse: collapse; width: 100% }
th, td { text-align: left; padding: 2px 12px 2px 0; vertical-align: baseline }
th { color: #666; font-weight: normal; white-space: nowrap }
.number { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums }
.name { white-space: nowrap }
.code, code { font-family: monospace; font-size: 12px; overflow-wrap: anywhere }
td.code:first-child { min-width: 260px }
svg { display: block; font-size: 11px }
svg .code { font-size: 11px }
svg .mark { fill: #fff }
rect { shape-rendering: crispEdges }
svg.bar { width: 160px; height: 12px }
)";

Element add_section(Element body, const std::string& title, const std::string& explanation) {
  Element section = body.add("section");
  section.add("h2").text(title);
  section.add("p").text(explanation);
  return section;
}

void add_cell(Element row, const char* kind, const std::string& text) {
  row.add("td", {{"class", kind}}).text(text);
}

// A title that starts with '#' is that of a column of numbers.
Element add_table(Element parent, std::initializer_list<std::string> titles) {
  Element table = parent.add("table");
  Element row = table.add("tr");
  for (const std::string& title : titles) {
    const bool numbers = title.starts_with('#');
    row.add("th", {{"class", numbers ? "number" : "name"}}).text(title.substr(numbers ? 1 : 0));
  }
  return table;
}

// Starts a row with what all tables show: a name, its cycles, and their bar.
Element add_row(Element table, const char* kind, const std::string& name, const Tally& tally,
                uint64_t all_cycles) {
  Element row = table.add("tr");
  add_cell(row, kind, name);
  add_cell(row, "number", count_text(tally.cycles));
  add_cell(row, "number", share_text(tally.cycles, all_cycles));
  draw_shares(row.add("td"), tally, ratio(tally.cycles, all_cycles));
  return row;
}

void add_stalls(Element body, const Profile& profile, const Tally& total) {
  Element section = add_section(body, "Stall breakdown",
                                "In each cycle the vector FP pipelines either take a group of "
                                "elements, or idle for one cause.");
  Element table = add_table(section, {"Cause", "#Cycles", "#Share", "", "Meaning", "What to try"});
  Element busy = add_row(table, "name", stall_name(Sample::fp_busy),
                         {.cycles = total.fp_busy, .fp_busy = total.fp_busy}, total.cycles);
  add_cell(busy, "", "A group of elements entered the pipelines");
  for (const uint8_t stall : total.causes()) {
    Tally part;
    part.cycles = part.stalls[stall] = total.stalls[stall];
    Element row = add_row(table, "name", stall_name(stall), part, total.cycles);
    add_cell(row, "", std::string(registers::stalls[stall].description));
    if (20 * part.cycles < total.cycles) continue;
    // The remedy has its code between backquotes.
    Element cell = row.add("td");
    std::istringstream remedy{std::string(registers::stalls[stall].remedy)};
    bool is_code = false;
    for (std::string text; std::getline(remedy, text, '`'); is_code = !is_code) {
      (is_code ? cell.add("code") : cell).text(text);
    }
  }
  section.add("h3").text("Over time");
  draw_history(section, profile.periods());
}

void add_places(Element section, const std::string& title, const std::string& text_title,
                std::span<const Profile::Place> places, uint64_t all_cycles) {
  if (places.empty()) return;
  Element table = add_table(section, {title, "#Cycles", "#Share", "", "Main stall",
                                      "#Flops a cycle", "#Mean vl", text_title});
  for (const auto& [name, text, tally] : places.first(std::min(places.size(), table_rows))) {
    if (1000 * tally.cycles < all_cycles && &tally != &places[0].tally) break;
    Element row = add_row(table, "code", name, tally, all_cycles);
    const std::vector<uint8_t> causes = tally.causes();
    add_cell(row, "name", causes.empty() ? "" : stall_name(causes[0]));
    add_cell(row, "number", fmt::format("{:.2f}", ratio(tally.flops, tally.cycles)));
    const double length = ratio(tally.elements, tally.vector_instructions);
    add_cell(row, "number", length == 0 ? "" : fmt::format("{:.1f}", length));
    add_cell(row, "code", text);
  }
}

void add_chimes(Element body, const Profile& profile, Names& names) {
  const auto excerpts = profile.excerpts(names);
  Element section = add_section(
      body, "Chime chart",
      excerpts.empty()
          ? "No vector instruction ran."
          : "A bar is an instruction, from its first group of elements to its last. Bars that "
            "overlap run in one chime. Red marks the cycles in which one waits.");
  for (size_t i = 0; i < std::min(excerpts.size(), chime_charts); ++i) {
    const auto& [function, samples] = excerpts[i];
    Element title = section.add("h3").text(function + "  ");
    title.add("code").text(
        fmt::format("--window {}:{}", samples->front().cycle, samples->back().cycle));
    draw_chimes(section, *samples, names);
  }
}

void add_roofline(Element body, const Tally& total, std::span<const Profile::Place> functions,
                  const Config& config) {
  Element section = add_section(
      body, "Roofline",
      total.flops == 0 ? "No floating-point operation ran."
                       : "The slope is what the vector unit's memory ports can feed. A point far "
                         "below the roof is bound by neither that nor the FP units.");
  if (total.flops == 0) return;
  std::vector<Profile::Place> points{{"all", "", total}};
  for (const Profile::Place& function : functions) {
    const bool matters = 100 * function.tally.flops >= total.flops && functions.size() > 1;
    if (matters && points.size() < roofline_points) points.push_back(function);
  }
  draw_roofline(section, points, config);
}

void add_findings(Element body, const Profile& profile, Names& names, const Config& config) {
  const Tally total = profile.total();
  add_stalls(body, profile, total);
  add_chimes(body, profile, names);

  const auto functions = profile.functions(names);
  add_places(add_section(body, "Hot functions",
                         "A cycle is charged to the instruction that the vector unit is at, or "
                         "else to the core's."),
             "Function", "", functions, total.cycles);
  const auto lines = profile.lines(names);
  add_places(add_section(body, "Hot source lines",
                         lines.empty() ? "This code has no line table: compile it with -g." : ""),
             "Line", "Source", lines, total.cycles);
  add_places(add_section(body, "Hot instructions", ""), "Address", "Instruction",
             profile.instructions(names), total.cycles);

  uint64_t granted = 0, refused = 0;
  for (const Profile::Period& period : profile.periods()) {
    for (const uint64_t count : period.granted) granted += count;
    for (const uint64_t count : period.refused) refused += count;
  }
  draw_banks(add_section(body, "Memory banks",
                         fmt::format("Vector requests: {} served and {} refused. A darker bank is "
                                     "busier, and a redder one refuses more.",
                                     count_text(granted), count_text(refused))),
             profile.periods(), std::min(config.bank_count(), Sample::max_banks));
  add_roofline(body, total, functions, config);
}

}  // namespace

std::string report_page(const Profile& profile, Names& names, const Config& config,
                        const std::string& window) {
  const formats::Document document;
  Element html = document.root().add("html", {{"lang", "en"}});
  Element head = html.add("head");
  head.add("meta", {{"charset", "utf-8"}});
  head.add("meta", {{"http-equiv", "Content-Security-Policy"},
                    {"content", "default-src 'none'; style-src 'unsafe-inline'"}});
  head.add("title").text("Weft: " + names.program().name());
  head.add("style").text(page_style);

  Element body = html.add("body");
  const Tally total = profile.total();
  body.add("h1").text(names.program().name());
  body.add("p", {{"class", "headline"}}).text(headline(total, config));
  body.add("p").text(fmt::format("Lanes: {}. VLEN: {}. Instructions: {}. Window: {}.", config.lanes,
                                 config.vlen, count_text(total.instructions),
                                 window.empty() ? "the whole run" : window));
  if (total.cycles != 0) add_findings(body, profile, names, config);
  return document.html();
}

}  // namespace weft::debug
