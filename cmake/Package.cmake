# What `cmake --install` puts where, and the .deb that `cpack` makes of it.
include(GNUInstallDirs)

set(generated ${PROJECT_BINARY_DIR}/packaging)
file(MAKE_DIRECTORY ${generated})
add_custom_command(OUTPUT ${generated}/gatehouse-cli.1.gz ${generated}/gatehouse-cli
  COMMAND gatehouse-cli manual > ${generated}/gatehouse-cli.1
  COMMAND gzip -9nf ${generated}/gatehouse-cli.1
  COMMAND gatehouse-cli completion > ${generated}/gatehouse-cli
  DEPENDS gatehouse-cli)
add_custom_target(gatehouse-reference ALL DEPENDS ${generated}/gatehouse-cli.1.gz)

install(TARGETS gatehouse gatehouse-cli RUNTIME DESTINATION ${CMAKE_INSTALL_BINDIR} BUNDLE DESTINATION .)
install(FILES ${generated}/gatehouse-cli.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${generated}/gatehouse-cli.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 RENAME gatehouse.1.gz)
install(FILES ${generated}/gatehouse-cli DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(DIRECTORY resources/schemas DESTINATION ${CMAKE_INSTALL_DATADIR}/gatehouse)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/gatehouse)
install(FILES README.md CHANGELOG.md packaging/copyright DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/gatehouse)

if(APPLE)
  set_target_properties(gatehouse PROPERTIES
    MACOSX_BUNDLE ON MACOSX_BUNDLE_BUNDLE_NAME Gatehouse MACOSX_BUNDLE_GUI_IDENTIFIER app.gatehouse.gatehouse
    MACOSX_BUNDLE_BUNDLE_VERSION ${PROJECT_VERSION} MACOSX_BUNDLE_SHORT_VERSION_STRING ${PROJECT_VERSION})
  return()
endif()

install(FILES packaging/gatehouse.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES packaging/app.gatehouse.gatehouse.metainfo.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/metainfo)
install(FILES resources/icons/gatehouse.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME gatehouse)
set(CPACK_PACKAGE_CONTACT "The Gatehouse project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "decisions that a person takes on evidence")
set(CPACK_PACKAGE_DESCRIPTION "Gatehouse freezes a plan, locks a table of results, and records a person's ruling.
It judges candidate scoring rules, text clusters and feature columns.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Loaded at run time, so the search for shared libraries cannot see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, fonts-roboto-unhinted, fonts-dejavu-core")
include(CPack)
