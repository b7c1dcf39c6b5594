add_library(blobscope_warnings INTERFACE)
# GCC raises maybe-uninitialized inside its own std::optional and std::string, differently in each release.
target_compile_options(blobscope_warnings INTERFACE
    -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers -Werror
    $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)

# Makes the current folder the library blobscope::NAME.
function(blobscope_module name)
    cmake_parse_arguments(ARG "" "" "PUBLIC;PRIVATE" ${ARGN})
    file(GLOB sources CONFIGURE_DEPENDS *.cpp *.hpp)
    add_library(blobscope_${name} STATIC ${sources})
    add_library(blobscope::${name} ALIAS blobscope_${name})
    set_target_properties(blobscope_${name} PROPERTIES LINKER_LANGUAGE CXX)
    target_include_directories(blobscope_${name} PUBLIC ${PROJECT_SOURCE_DIR}/app)
    target_link_libraries(blobscope_${name} PUBLIC ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE} blobscope_warnings)
endfunction()

# Makes the current folder the test program NAME_test, linked with the further arguments.
function(blobscope_test name)
    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
    add_executable(${name}_test ${sources})
    target_include_directories(${name}_test PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    target_link_libraries(${name}_test PRIVATE blobscope::${name} ${ARGN} GTest::gmock_main blobscope_warnings)
    # Optimising test code costs far more time in the build than it saves in the run.
    target_compile_options(${name}_test PRIVATE -Og)
    add_test(NAME ${name} COMMAND ${name}_test)
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1" LABELS unit)
    add_dependencies(unit_tests ${name}_test)
endfunction()
