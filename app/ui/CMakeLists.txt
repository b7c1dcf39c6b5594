blobscope_module(ui PUBLIC blobscope::render PRIVATE glfw third_party::imgui)
