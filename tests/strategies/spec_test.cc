#include "strategies/spec.h"

#include "gmock/gmock.h"
#include "strategies/straightline/catalogue.h"

namespace shunt::strategies {
namespace {

using testing::HasSubstr;

std::string Parse(const std::string& text) {
  const absl::StatusOr<Spec> spec = ParseSpec(text, straightline::kCatalogue);
  return spec.ok() ? spec->ToString() : std::string(spec.status().message());
}

TEST(Spec, IsRespelledInTheOrderOfDeclaration) {
  EXPECT_EQ(Parse("beam"), "beam");
  EXPECT_EQ(Parse(" beam : horizon = 2 , width=1e2,"), "beam:width=100,horizon=2");
  EXPECT_EQ(Parse("ida:skip_reorderings=off,flow_interval=.5"),
            "ida:flow_interval=0.5,skip_reorderings=false");
}

TEST(Spec, ItsIdentityLeavesOutDefaults) {
  EXPECT_EQ(ParseSpec("beam:horizon=0,width=3", straightline::kCatalogue)->Identity(),
            "beam:width=3");
}

TEST(Spec, AcceptsBothEndsOfARangeAndNothingPastThem) {
  EXPECT_EQ(Parse("beam:branch=1"), "beam:branch=1");
  EXPECT_EQ(Parse("beam:branch=256"), "beam:branch=256");
  for (const std::string value : {"0", "257", "1.5", "nan", "wide", ""}) {
    EXPECT_THAT(Parse("beam:branch=" + value), HasSubstr("a whole number from 1 to 256"));
  }
}

TEST(Spec, AMistakeListsWhatThereIs) {
  EXPECT_THAT(Parse("bean"), HasSubstr("there are auto, greedy, beam, ida"));
  EXPECT_THAT(Parse("beam:widht=3"), HasSubstr("there are width, branch, horizon"));
  EXPECT_THAT(Parse("beam:width=3,width=4"), HasSubstr("width is given twice"));
}

}  // namespace
}  // namespace shunt::strategies
