"""Runs Open Image Denoise's library on one image, and prints the seconds that the filter took.

    denoise.py LIBRARY FOLDER WIDTH HEIGHT WORKERS

The folder's color.raw, albedo.raw and normal.raw, each three floats a pixel, become output.raw.
This is a process of its own, since Blender has loaded an older C++ library and TBB than it needs.
"""

import ctypes
import sys
import time
from pathlib import Path

DEVICE_TYPE_CPU = 1
FORMAT_FLOAT3 = 3


def main(library, folder, width, height, workers):
    oidn = ctypes.CDLL(library)
    oidn.oidnNewDevice.restype = oidn.oidnNewFilter.restype = ctypes.c_void_p
    device = ctypes.c_void_p(oidn.oidnNewDevice(DEVICE_TYPE_CPU))
    oidn.oidnSetDeviceInt(device, b"numThreads", workers)
    oidn.oidnCommitDevice(device)
    denoiser = ctypes.c_void_p(oidn.oidnNewFilter(device, b"RT"))

    images = {name: ctypes.create_string_buffer((folder / f"{name}.raw").read_bytes())
              for name in ("color", "albedo", "normal")}
    images["output"] = ctypes.create_string_buffer(12 * width * height)
    sizes = [ctypes.c_size_t(size) for size in (width, height, 0, 0, 0)]
    for name, image in images.items():
        oidn.oidnSetSharedFilterImage(denoiser, name.encode(), image, FORMAT_FLOAT3, *sizes)
    oidn.oidnSetFilterBool(denoiser, b"hdr", True)
    oidn.oidnCommitFilter(denoiser)

    start = time.perf_counter()
    oidn.oidnExecuteFilter(denoiser)
    seconds = time.perf_counter() - start
    message = ctypes.c_char_p()
    if oidn.oidnGetDeviceError(device, ctypes.byref(message)):
        sys.exit(f"Open Image Denoise failed: {message.value.decode()}")
    (folder / "output.raw").write_bytes(images["output"].raw)
    print(seconds)


main(sys.argv[1], Path(sys.argv[2]), *map(int, sys.argv[3:]))
