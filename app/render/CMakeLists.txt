blobscope_module(render PUBLIC blobscope::pipeline)
