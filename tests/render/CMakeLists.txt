blobscope_test(render rapidcheck opencv glfw)
