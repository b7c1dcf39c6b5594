# The system's Python, since that is where distribution packages such as pytest and NumPy go.
find_program(BLOBSCOPE_PYTHON python3 HINTS /usr/bin REQUIRED)

file(GLOB files CONFIGURE_DEPENDS test_*.py)
foreach(file ${files})
    cmake_path(GET file STEM name)
    string(REPLACE test_ e2e. name ${name})
    add_test(NAME ${name} COMMAND ${BLOBSCOPE_PYTHON} -B -m pytest -q -p no:cacheprovider ${file})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "BLOBSCOPE=$<TARGET_FILE:blobscope>")
endforeach()
