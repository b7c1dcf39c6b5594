# The system's Python, since that is where distribution packages such as pytest and NumPy go.
find_program(BLOBSCOPE_PYTHON python3 HINTS /usr/bin REQUIRED)

foreach(name scoring identity_scoring floors identity_floors)
    add_test(NAME accuracy.${name}
             COMMAND ${BLOBSCOPE_PYTHON} -B -m pytest -q -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py)
    set_tests_properties(accuracy.${name} PROPERTIES ENVIRONMENT "BLOBSCOPE=$<TARGET_FILE:blobscope>")
endforeach()
