# What `make install` installs. No file names the prefix, so the whole of it can be moved.
include(CMakePackageConfigHelpers)
set(root ${PROJECT_SOURCE_DIR})
set(data ${CMAKE_INSTALL_DATADIR})
set(docs ${CMAKE_INSTALL_DOCDIR})

# Otherwise CMake ends their search path with an empty entry, which means the working folder.
set_target_properties(marbles libmarbles libmarbles-solver PROPERTIES BUILD_WITH_INSTALL_RPATH ON)

install(TARGETS marbles)
install(FILES ${PROJECT_BINARY_DIR}/race.html DESTINATION ${data}/marbles)
install(DIRECTORY ${root}/modules DESTINATION ${data}/marbles)
install(DIRECTORY ${root}/docs ${root}/examples DESTINATION ${docs})
install(FILES ${root}/README.md ${root}/CHANGELOG.md ${root}/LICENSE DESTINATION ${docs})

add_custom_command(OUTPUT marbles.1 COMMAND marbles --manual > marbles.1 DEPENDS marbles)
add_custom_target(man_page ALL DEPENDS marbles.1)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/marbles.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

set(zsh site-functions)
if(CMAKE_INSTALL_PREFIX STREQUAL /usr)
  set(zsh vendor-completions) # where Debian's zsh looks
endif()
install(FILES completion/marbles.bash DESTINATION ${data}/bash-completion/completions RENAME marbles)
install(FILES completion/marbles.zsh DESTINATION ${data}/zsh/${zsh} RENAME _marbles)
install(FILES completion/marbles.fish DESTINATION ${data}/fish/vendor_completions.d)

install(DIRECTORY ${root}/include/marbles TYPE INCLUDE)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_PREFIX BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
           OUTPUT_VARIABLE pkgconfig_to_prefix)
foreach(library IN ITEMS marbles marbles-solver)
  install(TARGETS lib${library} EXPORT marbles INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  configure_file(library.pc.in ${library}.pc @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${library}.pc
          DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endforeach()
set(cmake_files ${CMAKE_INSTALL_LIBDIR}/cmake/marbles)
install(EXPORT marbles FILE marblesConfig.cmake NAMESPACE marbles:: DESTINATION ${cmake_files})
write_basic_package_version_file(marblesConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/marblesConfigVersion.cmake DESTINATION ${cmake_files})

include(debian.cmake)
