shunt_layer(shunt_io io PUBLIC shunt_piecemover shunt_straightline absl::str_format
            nlohmann_json::nlohmann_json
            PRIVATE absl::cleanup)
