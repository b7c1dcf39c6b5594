file(GLOB sources CONFIGURE_DEPENDS *.cpp *.hpp)
add_executable(blobscope ${sources})
target_link_libraries(blobscope PRIVATE blobscope::ui CLI11::CLI11 nlohmann_json::nlohmann_json blobscope_warnings)
