blobscope_test(network)
