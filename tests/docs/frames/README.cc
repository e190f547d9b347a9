// Surrounds the C++ of README.md with what it takes for granted.

#include "docs/examples/flowshop/flowshop.h"
#include "shunt/search.h"

void Search(const Shop& shop) {
#include "1.inc"
}
