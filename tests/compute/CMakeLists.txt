blobscope_test(compute)
