blobscope_module(settings PUBLIC blobscope::core PRIVATE tomlplusplus::tomlplusplus)
