// Reading a network's weights: a header that names the version, then little-endian 16-bit numbers.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <string_view>
#include <type_traits>

namespace supertris::detail {

// Takes a number, an array of parts, or a struct around one called `values`, off the front.
template <class Part>
void take_weights(std::span<const std::uint8_t>& bytes, Part& part) {
  if constexpr (std::is_same_v<Part, std::int16_t>) {
    if (bytes.size() < 2) throw std::invalid_argument("the network's file is too short");
    part = static_cast<std::int16_t>(bytes[0] | bytes[1] << 8);
    bytes = bytes.subspan(2);
  } else if constexpr (requires { part.values; }) {
    take_weights(bytes, part.values);
  } else {
    for (auto& item : part) take_weights(bytes, item);
  }
}

// Throws std::invalid_argument unless the file is the header and exactly these parts.
template <class... Parts>
void read_weights(std::span<const std::uint8_t> file, std::string_view header, Parts&... parts) {
  if (file.size() < header.size() || !std::equal(header.begin(), header.end(), file.begin())) {
    throw std::invalid_argument("the file is not a network of this version");
  }
  file = file.subspan(header.size());
  (take_weights(file, parts), ...);
  if (!file.empty()) throw std::invalid_argument("the network's file is too long");
}

}  // namespace supertris::detail
