blobscope_module(render PUBLIC blobscope::pipeline glad
    PRIVATE OpenGL::OpenGL OpenGL::EGL OpenGL::GLX third_party::stb)
