// The whole search library. docs/library.md is its manual.

#pragma once

#include "search/a_star.h"
#include "search/anneal.h"
#include "search/beam.h"
#include "search/ida_star.h"
