#include "supertris/supertris.h"

const char* supertris_version() { return SUPERTRIS_VERSION; }
