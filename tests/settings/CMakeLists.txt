blobscope_test(settings)
