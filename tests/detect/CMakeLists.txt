blobscope_test(detect rapidcheck opencv)

# Oclgrind checks every access of the kernels, and stands for a GPU with the smallest limits.
find_program(OCLGRIND oclgrind)
if(OCLGRIND)
    add_test(NAME detect_oclgrind COMMAND ${OCLGRIND} --check-api --max-wgsize 32 $<TARGET_FILE:detect_test>
        --gtest_filter=*.AnyMaskAndSettings*:*.FillsHolesInHardPatterns/*:*.TheDisplayGets*)
    set_tests_properties(detect_oclgrind PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1 max_success=15"
        FAIL_REGULAR_EXPRESSION "Invalid |runtime error|divergence|FAILED")
endif()
