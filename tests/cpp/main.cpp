// Runs every test, or those whose names contain the first argument.
#include <iostream>
#include <stdexcept>
#include <string_view>
#include <utility>
#include <vector>

#include "check.hpp"

namespace supertris::test {
namespace {

std::vector<std::pair<std::string_view, void (*)()>>& all_tests() {
  static std::vector<std::pair<std::string_view, void (*)()>> tests;
  return tests;
}

}  // namespace

bool add_test(const char* name, void (*body)()) noexcept {
  all_tests().emplace_back(name, body);
  return true;
}

void fail(const char* file, int line, const std::string& what) {
  throw std::logic_error(std::string(file) + ":" + std::to_string(line) + ": " + what);
}

}  // namespace supertris::test

int main(int argc, char** argv) {
  int passed = 0;
  int failed = 0;
  for (const auto& [name, body] : supertris::test::all_tests()) {
    if (argc > 1 && name.find(argv[1]) == std::string_view::npos) continue;
    try {
      body();
      ++passed;
    } catch (const std::exception& error) {
      std::cout << "FAILED " << name << ": " << error.what() << '\n';
      ++failed;
    }
  }
  std::cout << passed << " passed, " << failed << " failed\n";
  return failed == 0 && passed > 0 ? 0 : 1;
}
