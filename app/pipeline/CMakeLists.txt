blobscope_module(pipeline PUBLIC blobscope::media blobscope::detect blobscope::track blobscope::network)
