blobscope_test(core)
