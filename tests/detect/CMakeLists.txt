blobscope_test(detect rapidcheck opencv)
