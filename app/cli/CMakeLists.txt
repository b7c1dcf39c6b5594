file(GLOB sources CONFIGURE_DEPENDS *.cpp *.hpp)
add_executable(blobscope ${sources})
target_link_libraries(blobscope PRIVATE blobscope::ui CLI11::CLI11 nlohmann_json::nlohmann_json blobscope_warnings)
target_compile_options(blobscope PRIVATE -O1)  # wiring only, and CLI11 is slow to optimise
