blobscope_module(render PUBLIC blobscope::pipeline glad
    PRIVATE OpenGL::OpenGL OpenGL::EGL OpenGL::GLX X11::X11 third_party::stb)
# Xlib's macros, such as None and Status, must not reach other files.
set_source_files_properties(gl_platform_linux.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
