blobscope_test(output rapidcheck SQLite::SQLite3 nlohmann_json::nlohmann_json)
