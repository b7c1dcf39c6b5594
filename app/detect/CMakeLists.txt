blobscope_module(detect PUBLIC blobscope::compute blobscope::settings)
