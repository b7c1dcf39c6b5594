blobscope_test(geometry rapidcheck opencv)
