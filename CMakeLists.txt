cmake_minimum_required(VERSION 3.22)
project(blobscope VERSION 0.1.0 LANGUAGES C CXX)

option(BLOBSCOPE_TESTS "Build the tests" ON)
option(BLOBSCOPE_BENCHMARKS "Build the benchmarks" OFF)

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

include(scripts/cmake/modules.cmake)
include(scripts/cmake/embed.cmake)
include(third_party/dependencies.cmake)

# A folder may include only those before it.
foreach(folder core settings media compute detect geometry track analysis output network pipeline render ui cli)
    add_subdirectory(app/${folder})
endforeach()

include(scripts/cmake/packaging.cmake)

if(BLOBSCOPE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
