#include "supertris/rules.hpp"

#include <array>
#include <charconv>

#include "board/text.hpp"
#include "supertris/errors.hpp"
#include "supertris/limits.hpp"

namespace supertris {
namespace {

using detail::quote;
using detail::trimmed;

constexpr int kDefaultSudoku = 4;

// Reads `word` or `word=N` into `limit`, which is 0 unless an earlier term has set it.
void read_limit(const std::string& word, std::optional<std::string_view> number, int fallback,
                int highest, int& limit) {
  int value = fallback;
  if (number) {
    const char* first = number->data();
    const auto [end, error] = std::from_chars(first, first + number->size(), value);
    if (error != std::errc{} || end != first + number->size() || value < 1 || value > highest) {
      throw NotationError(word + " takes a number from 1 to " + std::to_string(highest) + ", not " +
                          quote(*number));
    }
  }
  if (limit != 0 && limit != value) {
    throw NotationError(word + " has two limits: " + std::to_string(limit) + " and " +
                        std::to_string(value));
  }
  limit = value;
}

}  // namespace

Rules Rules::parse(std::string_view text) {
  detail::require_length("rules", text, kMaxRulesText);
  const std::string lower = detail::lower_case(text);
  Rules rules;
  bool ultra = false;
  for (const std::string_view term : detail::split(lower, '+')) {
    const std::size_t equals = term.find('=');
    const std::string word(trimmed(term.substr(0, equals)));
    std::optional<std::string_view> number;
    if (equals != std::string_view::npos) number = trimmed(term.substr(equals + 1));

    if (word == "sudoku") {
      read_limit(word, number, kDefaultSudoku, kMaxSudoku, rules.sudoku);
    } else if (word == "fractal") {
      read_limit(word, number, kMaxLevel, kMaxLevel, rules.fractal);
    } else if (word == "classic" || word == "majority" || word == "freedom" || word == "ultra") {
      if (number) throw NotationError(word + " takes no number");
      rules.majority = rules.majority || word == "majority";
      rules.freedom = rules.freedom || word == "freedom" || word == "ultra";
      ultra = ultra || word == "ultra";
    } else {
      throw NotationError(
          (word.empty() ? "a rule is missing" : "unknown rule " + quote(word)) +
          "; the rules are classic, fractal, freedom, majority, sudoku, ultra, joined by +");
    }
  }
  if (ultra && rules.sudoku == 0) rules.sudoku = kDefaultSudoku;
  return rules;
}

std::string Rules::text() const {
  std::string words;
  if (fractal == kMaxLevel) {
    words += "+fractal";
  } else if (fractal > 0) {
    words += "+fractal=" + std::to_string(fractal);
  }
  if (freedom) words += "+freedom";
  if (majority) words += "+majority";
  if (sudoku > 0) words += "+sudoku=" + std::to_string(sudoku);
  return words.empty() ? "classic" : words.substr(1);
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
