blobscope_module(track PUBLIC blobscope::settings)
