blobscope_module(pipeline PUBLIC blobscope::media blobscope::analysis blobscope::network)
