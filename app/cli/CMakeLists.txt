blobscope_module(cli PUBLIC blobscope::ui PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)
