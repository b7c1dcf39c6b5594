blobscope_module(core PUBLIC fmt::fmt spdlog::spdlog Threads::Threads)
set_source_files_properties(version.cpp PROPERTIES COMPILE_DEFINITIONS BLOBSCOPE_VERSION="${PROJECT_VERSION}")

file(GLOB resources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
    ${PROJECT_SOURCE_DIR}/kernels/*.cl ${PROJECT_SOURCE_DIR}/kernels/background/*.cl
    ${PROJECT_SOURCE_DIR}/shaders/*.glsl
    ${PROJECT_SOURCE_DIR}/app/settings/presets/*.toml)
list(TRANSFORM resources REPLACE ".+" "\\0=${PROJECT_SOURCE_DIR}/\\0")
blobscope_embed(blobscope_core ${resources} fonts/regular=${BLOBSCOPE_FONT} fonts/bold=${BLOBSCOPE_FONT_BOLD})
