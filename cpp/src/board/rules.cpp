#include "supertris/rules.hpp"

#include <array>
#include <charconv>

#include "board/options.hpp"
#include "board/text.hpp"

namespace supertris {
namespace {

using detail::kOptions;
using detail::Option;
using detail::quote;
using detail::trimmed;

int read_limit(const Option& row, std::string_view number) {
  int value = 0;
  const char* first = number.data();
  const char* last = first + number.size();
  const auto [end, error] = std::from_chars(first, last, value);
  if (error != std::errc{} || end != last || value < 1 || value > row.highest) {
    throw NotationError(std::string(row.word) + " takes a number from 1 to " +
                        std::to_string(row.highest) + ", not " + quote(number));
  }
  return value;
}

// Null for `classic` and `ultra`, which are words but not options.
const Option* find_option(const std::string& word) {
  std::string words = "classic, ";
  for (const Option& row : kOptions) {
    if (row.word == word) return &row;
    words.append(row.word).append(", ");
  }
  if (word == "classic" || word == "ultra") return nullptr;
  throw NotationError((word.empty() ? "a rule is missing" : "unknown rule " + quote(word)) +
                      "; the rules are " + words + "ultra, joined by +");
}

}  // namespace

Rules Rules::parse(std::string_view text) {
  detail::require_length("rules", text, kMaxRulesText);
  const std::string lower = detail::lower_case(text);
  Rules rules;
  bool ultra = false;
  for (const std::string_view term : detail::split(lower, '+')) {
    const std::size_t equals = term.find('=');
    const bool has_number = equals != std::string_view::npos;
    const std::string word(trimmed(term.substr(0, equals)));
    const Option* row = find_option(word);
    if (has_number && (row == nullptr || row->limit == nullptr)) {
      throw NotationError(word + " takes no number");
    }
    ultra = ultra || word == "ultra";
    if (row == nullptr) continue;
    const int value = has_number ? read_limit(*row, trimmed(term.substr(equals + 1))) : row->usual;
    if (const int earlier = row->get(rules); earlier != 0 && earlier != value) {
      throw NotationError(word + " has two limits: " + std::to_string(earlier) + " and " +
                          std::to_string(value));
    }
    row->set(rules, value);
  }
  if (ultra) rules.freedom = true;
  if (ultra && rules.sudoku == 0) rules.sudoku = find_option("sudoku")->usual;
  return rules;
}

std::string Rules::text() const {
  std::string words;
  for (const Option& row : kOptions) {
    const int value = row.get(*this);
    if (value == 0) continue;
    words.append("+").append(row.word);
    // A flag has no number, and nor has a limit that stands for no limit.
    if (value != row.usual || value != row.highest) words += "=" + std::to_string(value);
  }
  return words.empty() ? "classic" : words.substr(1);
}

Rules detail::rules_of(std::uint32_t code) {
  Rules rules;
  for (const Option& row : kOptions) {
    row.set(rules, static_cast<int>((code & row.field) >> std::countr_zero(row.field)));
  }
  if (code_of(rules) != code) throw std::invalid_argument("the core lacks one of these options");
  return rules;
}

std::string text(Player player) { return player == Player::kX ? "x" : "o"; }

std::string text(Reason reason) {
  constexpr std::array kWords = {"line", "majority", "sudoku", "draw"};
  return kWords.at(static_cast<std::size_t>(reason));
}

std::string Outcome::text() const {
  return (winner ? supertris::text(*winner) + " " : "") + supertris::text(reason);
}

}  // namespace supertris
