# What `make package` adds to the install.

# The notices of the libraries that are built into the program and the page.
foreach(package IN ITEMS libchipmunk-dev libvulkan-volk-dev node-d3-dsv node-hash.js)
  install(FILES /usr/share/doc/${package}/copyright OPTIONAL
          DESTINATION ${docs}/notices RENAME ${package})
endforeach()
install(FILES ${root}/LICENSE DESTINATION ${docs} RENAME copyright)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "the marbles authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "marble films and races that are really simulated")
set(CPACK_PACKAGE_DESCRIPTION
    "Films a simulated machine that sorts glass marbles into a picture, and runs
marble races that anyone can replay. Includes libmarbles and its headers.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What dpkg-shlibdeps cannot see: a child process, fonts, and a library opened on demand.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "ffmpeg, fonts-noto-core")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-noto-cjk, fonts-noto-color-emoji, libvulkan1")
include(CPack)
