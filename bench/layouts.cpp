// The baseline of perft without naming the squares, and a check of its counts. It shares no code
// with the library, and no method beyond that idea. A published ratio is over this code, so do not
// tune it. `yardstick.py` compiles and runs it.
//
//   layouts classic|freedom DEPTH   prints the count from the start, and the seconds taken
//
// Squares are numbered as the game first touches them, and the search carries the set of layouts of
// those numbers on the grid that fit what has happened. A mark that makes a line in some layouts
// splits the set. It knows nothing of the game's end, so DEPTH is 3 to 17.
#include <algorithm>
#include <array>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

namespace {

__extension__ using Sum = unsigned __int128;
using Layouts = std::vector<uint16_t>;

constexpr int kLayouts = 45360;  // 9!, over the grid's eight symmetries.
constexpr int kFree = -1;
constexpr uint64_t kScrambler = 0x9E3779B97F4A7C15;

// What some marks do to a set: how many layouts give them a line, and its two halves once needed.
struct Split {
  uint64_t key;
  uint32_t with_line;
  uint32_t without_line;
  uint16_t lines;
};

class Search {
 public:
  explicit Search(bool freedom) : freedom_(freedom) {
    std::array<int, 9> at = {0, 1, 2, 3, 4, 5, 6, 7, 8};
    std::set<std::vector<int>> layouts;
    do {
      std::vector<int> lines;
      for (const int line : {0x012, 0x345, 0x678, 0x036, 0x147, 0x258, 0x048, 0x246}) {
        lines.push_back(1 << at[line >> 8] | 1 << at[line >> 4 & 15] | 1 << at[line & 15]);
      }
      std::sort(lines.begin(), lines.end());
      layouts.insert(lines);
    } while (std::next_permutation(at.begin(), at.end()));
    for (int cells = 0; cells < 512; ++cells) {
      const auto is_marked = [&](int line) { return (cells & line) == line; };
      for (const auto& lines : layouts) {
        has_line_[cells].push_back(std::any_of(lines.begin(), lines.end(), is_marked));
      }
    }
    room_.fill(9);
  }

  uint64_t perft(int depth) {
    Layouts all(kLayouts);
    std::iota(all.begin(), all.end(), 0);
    name_of({});  // So that 0 names no real set.
    return static_cast<uint64_t>(count(depth, 0, kFree, 0, name_of(all), kLayouts) / kLayouts);
  }

 private:
  uint32_t name_of(const Layouts& set) {
    uint64_t hash = set.size();
    for (const uint16_t layout : set) {
      hash = (hash ^ layout) * kScrambler;
      hash ^= hash >> 29;
    }
    for (;; ++hash) {
      const auto [entry, is_new] = names_.try_emplace(hash, sets_.size());
      if (is_new) sets_.push_back(set);
      if (is_new || sets_[entry->second] == set) return entry->second;
    }
  }

  Split& split_of(uint32_t set, int cells) {
    const uint64_t key = uint64_t{set} << 9 | cells;
    Split& split = splits_[key * kScrambler >> 42];
    if (split.key != key) {
      int lines = 0;
      for (const uint16_t layout : sets_[set]) lines += has_line_[cells][layout];
      split = {key, 0, 0, static_cast<uint16_t>(lines)};
    }
    return split;
  }

  Split with_halves(uint32_t set, int cells) {
    Split& split = split_of(set, cells);
    std::array<Layouts, 2> halves;
    for (const uint16_t layout : sets_[set]) halves[has_line_[cells][layout]].push_back(layout);
    split.without_line = name_of(halves[0]);
    split.with_line = name_of(halves[1]);
    return split;
  }

  // The replies to a move, summed over `size` layouts, in `lines` of which it wins the board.
  [[nodiscard]] uint64_t replies(int board, int cell, uint64_t size, uint64_t lines) const {
    const int sent = room_[cell] - (cell == board ? 1 : 0);
    const bool win_frees = freedom_ || cell == board || sent == 0;
    return (size - lines) * (sent > 0 ? sent : all_room_ - 1) +
           lines * (win_frees ? all_room_ - room_[board] : sent);
  }

  // Summed over the set's layouts. The squares from `seen` on are alike, so one stands for all.
  Sum count(int depth, int side, int target, int seen, uint32_t set, int size) {
    Sum total = 0;
    const int last_board = target == kFree ? std::min(seen, 8) : target;
    for (int board = std::max(target, 0); board <= last_board; ++board) {
      const int room = room_[board];
      if (room == 0) continue;
      const int boards = board == seen ? 9 - seen : 1;
      const int known = std::max(seen, board + 1);
      const int mine = marks_[side][board];
      unsigned empty = ~(mine | marks_[side ^ 1][board]) & ((2U << std::min(known, 8)) - 1);
      for (; empty != 0; empty &= empty - 1) {
        const int cell = __builtin_ctz(empty);
        const int cells = mine | 1 << cell;
        const int ways = boards * (cell == known ? 9 - known : 1);
        Split split = (mine & (mine - 1)) != 0 ? split_of(set, cells) : Split{};
        if (depth == 2) {
          total += static_cast<Sum>(ways * replies(board, cell, size, split.lines));
          continue;
        }
        if (split.lines == 0 || split.lines == size) {
          split.with_line = split.without_line = set;
        } else if (split.with_line == 0) {
          split = with_halves(set, cells);
        }
        marks_[side][board] = cells;
        for (const bool wins : {false, true}) {
          const int layouts = wins ? split.lines : size - split.lines;
          if (layouts == 0) continue;
          const int taken = wins ? room : 1;
          room_[board] -= taken;
          all_room_ -= taken;
          const int next = room_[cell] == 0 || (wins && freedom_) ? kFree : cell;
          total += ways * count(depth - 1, side ^ 1, next, std::max(known, cell + 1),
                                wins ? split.with_line : split.without_line, layouts);
          room_[board] += taken;
          all_room_ += taken;
        }
        marks_[side][board] = mine;
      }
    }
    return total;
  }

  bool freedom_;
  std::array<std::vector<uint8_t>, 512> has_line_;  // [cells][layout]
  std::vector<Layouts> sets_;
  std::unordered_map<uint64_t, uint32_t> names_;
  std::vector<Split> splits_ = std::vector<Split>(1 << 22);
  std::array<std::array<uint16_t, 9>, 2> marks_{};
  std::array<int, 9> room_{};  // The cells that a board still offers.
  int all_room_ = 81;
};

}  // namespace

int main(int argc, char** argv) {
  const std::string rules = argc == 3 ? argv[1] : "";
  const long depth = argc == 3 ? std::strtol(argv[2], nullptr, 10) : 0;
  if ((rules != "classic" && rules != "freedom") || depth < 3 || depth > 17) {
    std::fputs("usage: layouts classic|freedom DEPTH, from 3 to 17\n", stderr);
    return 2;
  }
  const auto began = std::chrono::steady_clock::now();
  const uint64_t count = Search(rules == "freedom").perft(static_cast<int>(depth));
  const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - began;
  std::printf("%s %f\n", std::to_string(count).c_str(), seconds.count());
}
