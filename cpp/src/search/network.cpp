#include "search/network.hpp"

#include "platform/weights_file.hpp"

namespace supertris::detail {

// weights_file.hpp finds this by its argument.
static void take_weights(std::span<const std::uint8_t>& bytes, Expert& expert) {
  const auto take = [&](auto&... parts) { (take_weights(bytes, parts), ...); };
  take(expert.encoder, expert.encoder_bias, expert.coder, expert.coder_bias, expert.placements,
       expert.overview, expert.rules, expert.targets, expert.first, expert.first_bias,
       expert.second, expert.second_bias, expert.output, expert.shortcut);
}

Network::Network(std::span<const std::uint8_t> file, Isa isa) : experts_(kSpecialities), isa_(isa) {
  read_weights(file, "supertris-net-2\n", experts_);
}

const Network& Network::built_in() {
  // Never destroyed: another thread may still be searching while the process exits.
  static const Network& network = *new Network(built_in_file());
  return network;
}

}  // namespace supertris::detail
