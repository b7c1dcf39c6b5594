blobscope_module(ui PUBLIC blobscope::render third_party::imgui PRIVATE glfw nlohmann_json::nlohmann_json)
target_compile_definitions(blobscope_ui PRIVATE GLFW_INCLUDE_NONE)
