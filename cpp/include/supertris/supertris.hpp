// The whole public interface.
#pragma once

#include "supertris/board.hpp"
#include "supertris/engine.hpp"
#include "supertris/errors.hpp"
#include "supertris/limits.hpp"
#include "supertris/move.hpp"
#include "supertris/perft.hpp"
#include "supertris/playouts.hpp"
#include "supertris/rules.hpp"
