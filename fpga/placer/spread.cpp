#include "fpga/placer/spread.h"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <span>

#include "fpga/placer/field.h"
#include "fpga/placer/wires.h"

namespace weft::placer {
namespace {

constexpr int iterations = 1000;
constexpr int iterations_per_timing = 10;
constexpr float tile_capacity = 6.5F;  // in LUTs; the rest is left for the wires' sake
constexpr float flip_flop_size = 0.35F;
constexpr Vector axis_weights{1.2F, 1};  // the chip is wide, and its rows of RAM fill up first
constexpr float swelling_from = 0.55F;   // of the iterations; before, all is crowded
constexpr float swelling_rate = 0.3F;
constexpr float most_swelling = 2.5F;
constexpr float block_size = 20;
constexpr Schedule repulsion{1e-4F, 1};
constexpr Schedule rounding{8, 0.7F};  // of the corners in a net's length
constexpr Schedule speed{1, 0.15F};
constexpr Schedule softness{4, 0.8F};
constexpr float timing_share = 0.6F;

// A node, a chain, or a filler that takes up spare room. It moves by Adam's rule (Kingma and Ba).
struct Body {
  int field;
  float length = 0;
  Vector at{};
  Vector force{};
  Vector mean_force{};
  float mean_square = 0;
};

struct Part {
  int body;
  float offset;  // to the right
  float size;
  float swelling = 1;
};

class Spreader {
 public:
  Spreader(const Problem& problem, Random& random) : extent_(problem.extent()) {
    parts_.resize(problem.nodes.size(), {-1, 0, 0});
    for (const auto& chain : problem.chains) {
      for (size_t i = 0; i < chain.size(); ++i) {
        const size_t tile = i / slots;
        parts_[chain[i]] = {static_cast<int>(bodies_.size()), static_cast<float>(tile), 0};
      }
      bodies_.push_back({.field = 0, .length = parts_[chain.back()].offset});
    }

    // Field 0 is the logic's. The others get the same total charge, so that all expand together.
    const float room = tile_capacity * problem.tiles.size();
    std::vector<float> spare{room};
    for (const auto& sites : problem.block_sites) spare.push_back(block_size * sites.size());
    for (size_t i = 0; i < problem.nodes.size(); ++i) {
      const Node& node = problem.nodes[i];
      if (parts_[i].body < 0) {
        parts_[i].body = static_cast<int>(bodies_.size());
        bodies_.push_back({.field = node.block + 1});
      }
      parts_[i].size = node.block >= 0 ? block_size : node.lut ? 1 : flip_flop_size;
      spare[node.block + 1] -= parts_[i].size;
    }
    for (Body& body : bodies_)
      body.at = {(extent_.x / 2.0F) + fraction(random), (extent_.y / 2.0F) + fraction(random)};

    for (int field = 0; field < std::ssize(spare); ++field) {
      const auto& sites = field == 0 ? problem.tiles : problem.block_sites[field - 1];
      const float capacity =
          field == 0 ? tile_capacity - std::min(spare[0], 0.0F) / sites.size() : block_size;
      fields_.emplace_back(extent_.x, extent_.y, sites, capacity);
      strengths_.push_back(room / (capacity * sites.size()));
      const float size = field == 0 ? 2 : block_size;
      for (auto count = static_cast<int>(spare[field] / size); count > 0; --count) {
        parts_.push_back({static_cast<int>(bodies_.size()), 0, size});
        const Vector at{fraction(random) * (extent_.x - 1), fraction(random) * (extent_.y - 1)};
        bodies_.push_back({.field = field, .at = at});
      }
    }

    for (const Net& net : problem.nets)
      if (auto nodes = net.wired_nodes(); nodes.size() > 1) nets_.push_back(std::move(nodes));
    locate();
  }

  // Each net pulls at the edges of the box around it: the slope of a log-sum-exp.
  void pull_nets(float roundness) {
    std::vector<std::array<float, 2>> pulls;
    for (const std::vector<int>& net : nets_) {
      const float weight = net.size() > 3 ? std::pow(net.size() / 3.0F, 0.4F) : 1;
      pulls.resize(net.size());
      for (const int axis : {0, 1}) {
        float low = at_[net[0]][axis];
        float high = low;
        for (const int node : net) {
          low = std::min(low, at_[node][axis]);
          high = std::max(high, at_[node][axis]);
        }
        std::array<float, 2> sums{};
        for (size_t i = 0; i < net.size(); ++i) {
          const float at = at_[net[i]][axis];
          pulls[i] = {std::exp(std::max((low - at) / roundness, -20.0F)),
                      std::exp(std::max((at - high) / roundness, -20.0F))};
          sums = {sums[0] + pulls[i][0], sums[1] + pulls[i][1]};
        }
        for (size_t i = 0; i < net.size(); ++i)
          force(net[i])[axis] +=
              weight * axis_weights[axis] * ((pulls[i][0] / sums[0]) - (pulls[i][1] / sums[1]));
      }
    }
  }

  void pull_springs(const std::vector<Spring>& springs, float roundness) {
    for (const auto& [a, b, weight] : springs) {
      for (const int axis : {0, 1}) {
        const float gap = at_[b][axis] - at_[a][axis];
        const float pull = weight * gap / (std::abs(gap) + roundness);
        force(a)[axis] += pull;
        force(b)[axis] -= pull;
      }
    }
  }

  // Logic swells where wires crowd, and so leaves them room. The fillers pay for that first.
  void swell(const Crowding& crowding, const Places& places) {
    const std::span nodes = std::span(parts_).first(places.size());
    const std::span fillers = std::span(parts_).subspan(places.size());
    const auto is_logic = [&](const Part& part) { return bodies_[part.body].field == 0; };
    const auto logic = std::views::filter(is_logic);

    float plain = 0;
    float grown = 0;
    for (size_t i = 0; i < nodes.size(); ++i) {
      Part& node = nodes[i];
      if (!is_logic(node)) continue;
      const float factor = std::pow(crowding.at(places[i]), swelling_rate);
      node.swelling = std::clamp(node.swelling * factor, 1.0F, most_swelling);
      plain += node.size;
      grown += node.size * (node.swelling - 1);
    }
    float filling = 0;
    for (const Part& filler : fillers | logic) filling += filler.size;

    const float paid = std::min(grown, 0.99F * filling);
    for (Part& filler : fillers | logic) filler.swelling = 1 - (paid / filling);
    for (Part& node : nodes | logic) node.swelling *= (plain + paid) / (plain + grown);
  }

  void push_apart(float strength) {
    for (size_t i = 0; i < parts_.size(); ++i)
      fields_[bodies_[parts_[i].body].field].add(at_[i], parts_[i].size * parts_[i].swelling);
    for (Field& field : fields_) field.solve();
    for (size_t i = 0; i < parts_.size(); ++i) {
      Body& body = bodies_[parts_[i].body];
      const Vector push = fields_[body.field].push(at_[i]);
      for (const int axis : {0, 1})
        body.force[axis] +=
            strength * strengths_[body.field] * parts_[i].size * parts_[i].swelling * push[axis];
    }
  }

  void move(float step) {
    for (Body& body : bodies_) {
      const float square = (body.force[0] * body.force[0]) + (body.force[1] * body.force[1]);
      body.mean_square = std::max((0.95F * body.mean_square) + (0.05F * square), 1e-20F);
      for (const int axis : {0, 1}) {
        body.mean_force[axis] = (0.9F * body.mean_force[axis]) + (0.1F * body.force[axis]);
        body.at[axis] += step * body.mean_force[axis] / std::sqrt(body.mean_square);
      }
      body.force = {};
    }
    locate();
  }

  [[nodiscard]] Places places(size_t nodes) const {
    Places places;
    for (size_t i = 0; i < nodes; ++i)
      places.push_back(point(std::lround(at_[i][0]), std::lround(at_[i][1])));
    return places;
  }

 private:
  Vector& force(int node) { return bodies_[parts_[node].body].force; }

  void locate() {
    for (Body& body : bodies_) {
      body.at = {std::clamp(body.at[0], 0.0F, std::max(0.0F, extent_.x - 1 - body.length)),
                 std::clamp(body.at[1], 0.0F, extent_.y - 1.0F)};
    }
    at_.clear();
    for (const Part& part : parts_)
      at_.push_back({bodies_[part.body].at[0] + part.offset, bodies_[part.body].at[1]});
  }

  Point extent_;
  std::vector<Field> fields_;
  std::vector<float> strengths_;
  std::vector<Body> bodies_;
  std::vector<Part> parts_;  // the nodes, then the fillers
  std::vector<Vector> at_;   // of each part
  std::vector<std::vector<int>> nets_;
};

}  // namespace

Places spread(const Problem& problem, Timing& timing, Random& random, const Report& report) {
  Spreader spreader(problem, random);
  std::vector<Spring> springs;
  for (int iteration = 0; iteration < iterations; ++iteration) {
    const float done = static_cast<float>(iteration) / iterations;
    if (iteration % iterations_per_timing == 0) {
      const Places places = spreader.places(problem.nodes.size());
      const std::vector<Spring> wires = span_nets(problem, places);
      const double length = total_length(wires, places);
      if (done >= swelling_from) spreader.swell(Crowding(problem.extent(), wires, places), places);
      timing.update(places, softness.at(done));
      springs = timing.springs(places, timing_share * length);
      report({"spreading", done, length, timing.longest_path()});
    }
    spreader.pull_nets(rounding.at(done));
    spreader.pull_springs(springs, rounding.at(done));
    spreader.push_apart(repulsion.at(done));
    spreader.move(speed.at(done));
  }
  return spreader.places(problem.nodes.size());
}

}  // namespace weft::placer
