blobscope_module(compute PUBLIC blobscope::core OpenCL::OpenCL)
