#pragma once

#include <span>
#include <string_view>

#include "render/gl.hpp"
#include "render/palette.hpp"

// GL objects that free themselves.
namespace blobscope {

// `Make` and `Free` point to glad's glGen... and glDelete... for the kind of object.
template <auto* Make, auto* Free>
class GlName {
public:
    GlName() { (*Make)(1, &name_); }
    ~GlName() { (*Free)(1, &name_); }
    GlName(const GlName&) = delete;
    GlName& operator=(const GlName&) = delete;

    operator GLuint() const { return name_; }

private:
    GLuint name_ = 0;
};

using GlBuffer = GlName<&glGenBuffers, &glDeleteBuffers>;
using GlVertexArray = GlName<&glGenVertexArrays, &glDeleteVertexArrays>;
using GlFramebuffer = GlName<&glGenFramebuffers, &glDeleteFramebuffers>;
using GlTextureName = GlName<&glGenTextures, &glDeleteTextures>;

// Replaces the buffer's contents, and leaves it bound.
template <typename Items>
void streamInto(const GlBuffer& buffer, const Items& items, GLenum target = GL_ARRAY_BUFFER) {
    glBindBuffer(target, buffer);
    glBufferData(target, std::span(items).size_bytes(), std::data(items), GL_STREAM_DRAW);
}

// Feeds a shader input from the bound buffer. Bytes arrive as 0 to 1, other integers as they are.
void setAttribute(GLuint location, int components, GLenum type, std::size_t stride, std::size_t offset,
                  bool perInstance = false);

// `over` takes premultiplied colours. `lighten` keeps the larger of each channel, so order does not matter.
enum class Blending { replace, over, lighten };
void setBlending(Blending blending);

void clearTo(Rgba color);

struct TexelFormat {
    GLint internal = 0;
    GLenum channels = 0;
    GLenum type = 0;

    bool operator==(const TexelFormat&) const = default;
};

constexpr TexelFormat texelR8{GL_R8, GL_RED, GL_UNSIGNED_BYTE};
constexpr TexelFormat texelR16{GL_R16, GL_RED, GL_UNSIGNED_SHORT};
constexpr TexelFormat texelRg8{GL_RG8, GL_RG, GL_UNSIGNED_BYTE};
constexpr TexelFormat texelRgba8{GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE};

// Filtered, and clamped at its edges.
class GlTexture {
public:
    // Keeps its storage if that fits already. Throws an Error for a size past the driver's limit.
    void reserve(Size size, TexelFormat format);
    // `pitch` is the texels from row to row; 0 if they are packed.
    void upload(const void* texels, int pitch = 0) const;
    void download(void* texels) const;
    void bind(int unit) const;

    GLuint name() const { return name_; }
    Size size() const { return size_; }

private:
    GlTextureName name_;
    Size size_;
    TexelFormat format_;
};

// A texture to draw into.
class GlSurface {
public:
    // Binds it for drawing and reading, with a viewport that covers it.
    void begin(Size size);
    const GlTexture& texture() const { return texture_; }

private:
    GlTexture texture_;
    GlFramebuffer framebuffer_;
};

// Brings back the framebuffer that was bound when it was made.
class FramebufferKeeper {
public:
    FramebufferKeeper() { glGetIntegerv(GL_FRAMEBUFFER_BINDING, &framebuffer_); }
    ~FramebufferKeeper() { glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_); }
    FramebufferKeeper(const FramebufferKeeper&) = delete;
    FramebufferKeeper& operator=(const FramebufferKeeper&) = delete;

private:
    GLint framebuffer_ = 0;
};

// Both stages come from shaders/NAME.glsl, which tells them apart by VERTEX and FRAGMENT.
class GlProgram {
public:
    explicit GlProgram(std::string_view name, std::string_view defines = {});
    ~GlProgram();
    GlProgram(const GlProgram&) = delete;
    GlProgram& operator=(const GlProgram&) = delete;

    void use() const { glUseProgram(name_); }
    // These need the program in use.
    GLint uniform(const char* name) const { return glGetUniformLocation(name_, name); }
    void set(const char* name, int value) const { glUniform1i(uniform(name), value); }
    void set(const char* name, double value) const { glUniform1f(uniform(name), value); }
    void set(const char* name, Vec2 value) const { glUniform2f(uniform(name), value.x, value.y); }
    void set(const char* name, Size value) const { glUniform2f(uniform(name), value.width, value.height); }

private:
    GLuint name_;
};

}  // namespace blobscope
