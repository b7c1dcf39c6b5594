blobscope_test(pipeline)
