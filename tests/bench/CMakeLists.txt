# Each NAME_bench.cpp is a program, linked with the folder app/NAME.
find_package(benchmark REQUIRED)
find_library(OPENCV_video opencv_video REQUIRED)

file(GLOB benchmarks CONFIGURE_DEPENDS *_bench.cpp)
foreach(source ${benchmarks})
    cmake_path(GET source STEM program)
    string(REGEX MATCH "^[a-z]+" folder ${program})
    add_executable(${program} ${source})
    target_include_directories(${program} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    target_link_libraries(${program} PRIVATE
        blobscope::${folder} blobscope::media benchmark::benchmark opencv ${OPENCV_video} blobscope_warnings)
endforeach()
target_link_libraries(render_bench PRIVATE glfw)
