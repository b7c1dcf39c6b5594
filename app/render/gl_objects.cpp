#include "render/gl_objects.hpp"

#include <array>
#include <string>

#include "core/embedded.hpp"
#include "core/error.hpp"

namespace blobscope {
namespace {

void attachShader(GLuint program, GLenum stage, std::string_view name, std::string_view defines) {
    const std::string source =
        fmt::format("#version 330 core\n#define {}\n{}\n{}\n#line 1\n{}",
                    stage == GL_VERTEX_SHADER ? "VERTEX" : "FRAGMENT", defines,
                    embeddedFile("shaders/common.glsl"), embeddedFile(fmt::format("shaders/{}.glsl", name)));
    const char* text = source.c_str();
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);  // it lives on while it is attached
}

std::string buildLog(GLuint program) {
    std::array<char, 2048> part{};
    glGetProgramInfoLog(program, part.size(), nullptr, part.data());
    std::string log = part.data();
    std::array<GLuint, 2> shaders{};
    glGetAttachedShaders(program, shaders.size(), nullptr, shaders.data());
    for (const GLuint shader : shaders) {
        glGetShaderInfoLog(shader, part.size(), nullptr, part.data());
        log += part.data();
    }
    return log;
}

}  // namespace

void setAttribute(GLuint location, int components, GLenum type, std::size_t stride, std::size_t offset,
                  bool perInstance) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes the offset as a pointer
    const auto* start = reinterpret_cast<const void*>(offset);
    if (type == GL_FLOAT || type == GL_UNSIGNED_BYTE)
        glVertexAttribPointer(location, components, type, GL_TRUE, stride, start);
    else
        glVertexAttribIPointer(location, components, type, stride, start);
    glVertexAttribDivisor(location, perInstance ? 1 : 0);
    glEnableVertexAttribArray(location);
}

void setBlending(Blending blending) {
    (blending == Blending::replace ? glDisable : glEnable)(GL_BLEND);
    glBlendEquation(blending == Blending::lighten ? GL_MAX : GL_FUNC_ADD);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

void clearTo(Rgba color) {
    const auto [red, green, blue] = color.rgb;
    glDisable(GL_SCISSOR_TEST);
    glClearColor(red / 255.0F, green / 255.0F, blue / 255.0F, color.alpha / 255.0F);
    glClear(GL_COLOR_BUFFER_BIT);
}

void GlTexture::reserve(Size size, TexelFormat format) {
    if (size == size_ && format == format_) return;
    GLint limit = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &limit);
    if (size.width > limit || size.height > limit)
        throw Error("the graphics driver draws pictures of at most {0}x{0} pixels; scale the source down",
                    limit);
    size_ = size;
    format_ = format;
    bind(0);
    glTexImage2D(GL_TEXTURE_2D, 0, format.internal, size.width, size.height, 0, format.channels, format.type,
                 nullptr);
    for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
        glTexParameteri(GL_TEXTURE_2D, filter, GL_LINEAR);
    for (const GLenum wrap : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
        glTexParameteri(GL_TEXTURE_2D, wrap, GL_CLAMP_TO_EDGE);
}

void GlTexture::upload(const void* texels, int pitch) const {
    bind(0);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, pitch);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size_.width, size_.height, format_.channels, format_.type,
                    texels);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
}

void GlTexture::download(void* texels) const {
    bind(0);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glGetTexImage(GL_TEXTURE_2D, 0, format_.channels, format_.type, texels);
}

void GlTexture::bind(int unit) const {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, name_);
}

void GlSurface::begin(Size size) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    if (size != texture_.size()) {
        texture_.reserve(size, texelRgba8);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_.name(), 0);
    }
    glViewport(0, 0, size.width, size.height);
}

GlProgram::GlProgram(std::string_view name, std::string_view defines) : name_(glCreateProgram()) {
    attachShader(name_, GL_VERTEX_SHADER, name, defines);
    attachShader(name_, GL_FRAGMENT_SHADER, name, defines);
    glLinkProgram(name_);
    GLint linked = GL_FALSE;
    glGetProgramiv(name_, GL_LINK_STATUS, &linked);
    if (linked) return;
    const std::string log = buildLog(name_);
    glDeleteProgram(name_);
    throw Error("the graphics driver cannot build the {} shader; update it. It says: {}", name, log);
}

GlProgram::~GlProgram() {
    glDeleteProgram(name_);
}

}  // namespace blobscope
