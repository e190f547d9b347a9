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
  EXPECT_EQ(Parse("ida:skip_reorderings=off,patience=.5"),
            "ida:patience=0.5,skip_reorderings=false");
}

TEST(Spec, ItsIdentityLeavesOutDefaults) {
  EXPECT_EQ(ParseSpec("beam:horizon=0,width=3", straightline::kCatalogue)->Identity(),
            "beam:width=3");
}

TEST(Spec, KeepsTheNameThatWasTypedButIsIdentifiedByTheReleasedOne) {
  for (const std::string text : {"ida:patience=2", "ida:flow_interval=2"}) {
    EXPECT_EQ(Parse(text), text);
    EXPECT_EQ(ParseSpec(text, straightline::kCatalogue)->Identity(), "ida:patience=2");
  }
  EXPECT_THAT(Parse("ida:patience=2,flow_interval=3"), HasSubstr("given twice"));
}

TEST(Spec, WarnsOfARetiredParameterAndDoesNotOfferIt) {
  EXPECT_THAT(ParseSpec("ida:table_mb=0", straightline::kCatalogue)->Warning(),
              HasSubstr("table_mb no longer has any effect"));
  EXPECT_EQ(ParseSpec("ida:tries=0", straightline::kCatalogue)->Warning(), "");
  EXPECT_THAT(Parse("ida:table=0"), testing::Not(HasSubstr("table_mb")));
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
