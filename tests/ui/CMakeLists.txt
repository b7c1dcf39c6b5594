blobscope_test(ui rapidcheck)
