shunt_layer(shunt_search engine/search PUBLIC absl::function_ref PRIVATE TBB::tbb)
shunt_layer(shunt_piecemover engine/piecemover
            PUBLIC shunt_search absl::inlined_vector absl::statusor absl::strings)
shunt_layer(shunt_straightline engine/straightline
            PUBLIC shunt_search absl::inlined_vector absl::statusor absl::strings)
