blobscope_module(analysis PUBLIC blobscope::detect blobscope::geometry blobscope::track)
