find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

# OpenCV is the reference and the peer. Debian ships its CMake file only with all of its modules.
find_path(OPENCV_INCLUDE opencv2/imgproc.hpp PATH_SUFFIXES opencv4 REQUIRED)
add_library(opencv INTERFACE)
target_include_directories(opencv SYSTEM INTERFACE ${OPENCV_INCLUDE})
foreach(part core imgproc)
    find_library(OPENCV_${part} opencv_${part} REQUIRED)
    target_link_libraries(opencv INTERFACE ${OPENCV_${part}})
endforeach()

add_custom_target(unit_tests)

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
if(NOT BLOBSCOPE_BENCHMARKS)
    list(REMOVE_ITEM suites ${CMAKE_CURRENT_SOURCE_DIR}/bench/CMakeLists.txt)
endif()
foreach(suite ${suites})
    cmake_path(GET suite PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
