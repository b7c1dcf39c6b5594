include(GNUInstallDirs)
set(files ${PROJECT_SOURCE_DIR}/scripts/packaging)

install(TARGETS blobscope)
install(FILES ${files}/blobscope.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES ${files}/blobscope.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(FILES ${files}/blobscope.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${files}/blobscope.service DESTINATION lib/systemd/system)
install(FILES README.md CHANGELOG.md TYPE DOC)
install(FILES third_party/README.md DESTINATION ${CMAKE_INSTALL_DOCDIR}/third_party)
install(DIRECTORY docs TYPE DOC PATTERN __pycache__ EXCLUDE)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The blobscope maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Blob tracker for cameras and video")
set(CPACK_PACKAGE_DESCRIPTION "Finds points, blobs, outlines and stable identities with OpenCL, and writes
them to files, TUIO and OSC.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION video)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Drivers are loaded at run time, so the linker's list lacks them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "pocl-opencl-icd | opencl-icd, libgl1, libgl1-mesa-dri")
include(CPack)
