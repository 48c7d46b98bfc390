// What stands behind a result's handle.
#pragma once

#include "supertris/engine.hpp"
#include "supertris/supertris.h"

struct supertris_result {
  supertris::SearchResult found;
};
