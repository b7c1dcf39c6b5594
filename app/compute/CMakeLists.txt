blobscope_module(compute PUBLIC blobscope::core OpenCL::OpenCL PRIVATE spdlog::spdlog)
