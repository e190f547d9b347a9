#include "gmock/gmock.h"
#include "tools/lab/process/supervisor.h"

int main(int argc, char** argv) {
  shunt::lab::SuperviseIfAsked(argc, argv);
  testing::InitGoogleMock(&argc, argv);
  return RUN_ALL_TESTS();
}
