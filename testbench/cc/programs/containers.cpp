// Uses what libc++'s headers leave to its library, and so to Weft's.
#include <chrono>
#include <cstdio>
#include <functional>
#include <memory>
#include <string>
#include <unordered_map>

namespace {

struct Noisy {
  explicit Noisy(const char* last_words) : last_words(last_words) {}
  ~Noisy() { std::printf("%s", last_words); }
  const char* last_words;
};

}  // namespace

int main(int argc, char**) {
  const auto start = std::chrono::steady_clock::now();
  thread_local const Noisy thread("thread ends");

  const std::string text = "a string too long to lie in its object ";
  std::printf("%s | ", ("<" + text + std::to_string(-argc) + ' ' + std::to_string(1.5)).c_str());
  size_t used = 0;
  const int number = std::stoi("2a,", &used, 16);
  std::printf("%d %zu %g | ", number, used, std::stod("-25e-2"));

  std::unordered_map<std::string, int> table(200);
  for (int i = 0; i < 100; ++i) table[std::to_string(i % 70)] += 1;
  std::printf("%zu %zu %d | ", table.bucket_count(), table.size(), table.at("29"));

  auto owner = std::make_shared<Noisy>("gone ");
  const std::weak_ptr<Noisy> watcher = owner;
  std::printf("%ld ", watcher.lock().use_count());
  owner.reset();
  std::printf("%d | ", static_cast<int>(watcher.lock() == nullptr));

  // NOLINTNEXTLINE(modernize-avoid-bind)
  const std::function<int(int)> add = std::bind(std::plus<>(), std::placeholders::_1, argc);
  std::printf("%d %d | ", add(2), static_cast<int>(std::chrono::steady_clock::now() > start));
}
