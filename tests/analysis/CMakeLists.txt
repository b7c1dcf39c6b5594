blobscope_test(analysis)
