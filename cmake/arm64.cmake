# A toolchain file: builds for arm64 against the folder MARBLES_SYSROOT, from
# tools/arm64_sysroot.sh, and runs what it builds under qemu.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER clang)
set(CMAKE_C_COMPILER_TARGET aarch64-linux-gnu)
set(CMAKE_SYSROOT ${MARBLES_SYSROOT})
set(CMAKE_TRY_COMPILE_PLATFORM_VARIABLES MARBLES_SYSROOT)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64 -cpu cortex-a72 -L ${CMAKE_SYSROOT})

# Left to itself, clang would link this system's libomp.
file(GLOB libomp ${CMAKE_SYSROOT}/usr/lib/llvm-*/lib)
set(CMAKE_EXE_LINKER_FLAGS_INIT "-fuse-ld=lld -L${libomp}")
set(CMAKE_SHARED_LINKER_FLAGS_INIT ${CMAKE_EXE_LINKER_FLAGS_INIT})

set(ENV{PKG_CONFIG_SYSROOT_DIR} ${CMAKE_SYSROOT})
set(ENV{PKG_CONFIG_LIBDIR}
    ${CMAKE_SYSROOT}/usr/lib/aarch64-linux-gnu/pkgconfig:${CMAKE_SYSROOT}/usr/share/pkgconfig)
