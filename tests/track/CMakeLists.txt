blobscope_test(track rapidcheck opencv)
