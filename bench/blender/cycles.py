"""Renders and times an exported scene in Cycles. See docs/export.md.

    blender -b --factory-startup --python-exit-code 1 -P cycles.py -- COMMAND SCENE.glb [options]
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import bpy
import numpy as np

FPS = 30
BOUNCES = 24  # as many as `reference` allows
PANES = 128  # surfaces of glass that a ray may pass
PASSES = {"color": "Image", "albedo": "Denoising Albedo", "normal": "Denoising Normal"}


def light_world(scene):
    """The sky is in the scene's extras: rows from the bottom up, in Blender's own projection."""
    sky = np.array([[list(texel) + [1] for texel in row] for row in scene["sky"]], np.float32)
    image = bpy.data.images.new("sky", sky.shape[1], sky.shape[0], float_buffer=True)
    image.pixels = sky.ravel()
    image.pack()
    scene.world = bpy.data.worlds.new("studio")
    scene.world.use_nodes = True
    tree = scene.world.node_tree
    texture = tree.nodes.new("ShaderNodeTexEnvironment")
    texture.image = image
    tree.links.new(texture.outputs["Color"], tree.nodes["Background"].inputs["Color"])


def load(options):
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    scene.render.fps = FPS  # the importer turns seconds into frames
    np.bool = np.bool_  # Blender 3.4's importer uses a name that NumPy 1.24 dropped
    bpy.ops.import_scene.gltf(filepath=str(options.scene))
    for sun in [thing for thing in scene.objects if thing.type == "LIGHT"]:
        bpy.data.objects.remove(sun)  # the softboxes give the light
    for thing in scene.objects:
        if thing.active_material and thing.active_material.name == "glass":
            # As in our own renderer, only the camera sees it.
            thing.visible_diffuse = thing.visible_glossy = thing.visible_shadow = False
    light_world(scene)
    scene.camera = scene.objects["camera"]
    lens = scene.camera.data
    lens.dof.use_dof, lens.dof.focus_object = True, scene.objects["focus"]
    lens.dof.aperture_fstop = lens.lens / 1000 / (2 * lens["aperture_radius"])
    frame = options.time * FPS
    scene.frame_set(int(frame), subframe=frame % 1)

    render, cycles = scene.render, scene.cycles
    render.engine = "CYCLES"
    render.resolution_x, render.resolution_y = options.size
    render.use_persistent_data = True
    render.use_motion_blur = True
    render.motion_blur_shutter = 0.5
    if options.workers:
        render.threads_mode, render.threads = "FIXED", options.workers
    cycles.use_denoising = cycles.use_adaptive_sampling = False
    cycles.max_bounces = cycles.diffuse_bounces = cycles.glossy_bounces = BOUNCES
    cycles.transparent_max_bounces = PANES
    return scene


def keep_passes(scene, folder):
    scene.view_layers[0].cycles.denoising_store_passes = True
    scene.use_nodes = True
    tree = scene.node_tree
    output = tree.nodes.new("CompositorNodeOutputFile")
    output.base_path = str(folder)
    output.format.file_format = "OPEN_EXR"
    output.format.color_depth = "32"
    output.file_slots.clear()
    for name, source in PASSES.items():
        slot = output.file_slots.new(name + "#")
        tree.links.new(tree.nodes["Render Layers"].outputs[source], slot)


def trace(scene, samples, seed=0):
    """Returns the seconds that it took."""
    scene.cycles.samples, scene.cycles.seed = samples, seed
    scene.update_tag()  # or Cycles keeps the settings of its last render
    start = time.perf_counter()
    bpy.ops.render.render()
    return time.perf_counter() - start


def read_pass(folder, name):
    """Rows from the bottom up."""
    path, = folder.glob(name + "*.exr")
    image = bpy.data.images.load(str(path))
    width, height = image.size
    pixels = np.empty(width * height * 4, np.float32)
    image.pixels.foreach_get(pixels)
    bpy.data.images.remove(image)
    return pixels.reshape(height, width, 4)[:, :, :3]


def denoise(folder, options):
    """Returns the image, and the seconds of the filter alone."""
    for name in PASSES:
        pixels = read_pass(folder, name)
        (folder / f"{name}.raw").write_bytes(pixels.tobytes())
    height, width, _ = pixels.shape
    arguments = [Path(__file__).with_name("denoise.py"), options.oidn.resolve(), folder, width,
                 height, options.workers]
    seconds = float(subprocess.check_output([sys.executable, *map(str, arguments)]))
    return np.fromfile(folder / "output.raw", np.float32).reshape(pixels.shape), seconds


def save(scene, radiance, path):
    """Through our own tone curve, so that both renderers' errors are in the same units."""
    steps = np.arange(len(scene["tone"]))
    shown = np.interp(radiance[::-1], list(scene["tone"]), steps).round().astype(np.uint8)
    picture = b"P6 %d %d 255\n" % shown.shape[1::-1] + shown.tobytes()
    subprocess.run(["ffmpeg", "-v", "error", "-y", "-f", "ppm_pipe", "-i", "-", "-update", "1",
                    f"file:{path}"], input=picture, check=True)


def error_between(first, second):
    log = subprocess.run(["ffmpeg", "-i", first, "-i", second, "-lavfi", "[0][1]psnr;[0][1]ssim",
                          "-f", "null", "-"], check=True, capture_output=True, text=True).stderr
    return float(re.search(r"average:(\S+)", log)[1]), float(re.search(r"All:(\S+)", log)[1])


def seconds_per_sample(scene, samples):
    """A difference of two renders, which leaves out all that a frame costs but tracing."""
    trace(scene, 1)
    base = trace(scene, 1)
    while (extra := trace(scene, 1 + samples) - base) < base:  # too little to tell from noise
        samples *= 2
    return extra / samples


def still(scene, options, folder):
    keep_passes(scene, folder)
    seconds = trace(scene, options.spp)
    image = denoise(folder, options)[0] if options.oidn else read_pass(folder, "color")
    save(scene, image, options.output)
    return {"seconds": seconds}


def rate(scene, options, _folder):
    width, height = options.size
    return {"samples_per_s": width * height / seconds_per_sample(scene, options.spp)}


def equal_error(scene, options, folder):
    """Finds the samples that a window needs, and prices a whole frame at that many."""
    sample_s = seconds_per_sample(scene, options.spp)
    keep_passes(scene, folder)
    trace(scene, 1)
    denoise_s = denoise(folder, options)[1]

    (width, height), (left, top, across, down) = options.size, options.crop
    render = scene.render
    render.use_border = render.use_crop_to_border = True
    render.border_min_x, render.border_max_x = left / width, (left + across) / width
    render.border_min_y, render.border_max_y = 1 - (top + down) / height, 1 - top / height
    trace(scene, options.converged, seed=1)
    # Denoised too, or its own noise would be counted against every try.
    save(scene, denoise(folder, options)[0], folder / "converged.png")

    tries, samples = [], 1
    while samples < options.converged:
        trace(scene, samples)
        save(scene, denoise(folder, options)[0], folder / "try.png")
        psnr, ssim = error_between(folder / "try.png", folder / "converged.png")
        tries.append({"spp": samples, "psnr": psnr, "ssim": ssim,
                      "frame_s": samples * sample_s + denoise_s})
        if psnr >= options.psnr and ssim >= options.ssim:
            return {"denoise_s": denoise_s, "tries": tries, "frame_s": tries[-1]["frame_s"]}
        samples = max(samples + 1, round(samples * 2 ** 0.5))
    return {"denoise_s": denoise_s, "tries": tries, "frame_s": None}


def numbers(text):
    return [int(part) for part in re.split("[x,]", text)]


def read_options():
    parser = argparse.ArgumentParser(prog="cycles.py")
    parser.set_defaults(oidn=None)
    commands = parser.add_subparsers(required=True)

    def command(name, run, spp):
        added = commands.add_parser(name)
        added.set_defaults(run=run)
        added.add_argument("scene", type=Path)
        added.add_argument("--time", type=float, default=0, help="seconds into the file")
        added.add_argument("--size", type=numbers, default=[1080, 1920], metavar="WxH")
        added.add_argument("--spp", type=int, default=spp, help="samples a pixel to draw or time")
        added.add_argument("--workers", type=int, default=0)
        return added

    picture = command("still", still, 64)
    picture.add_argument("-o", "--output", type=Path, required=True, metavar="FILE.png")
    picture.add_argument("--oidn", type=Path, metavar="libOpenImageDenoise.so")
    command("rate", rate, 4)
    equal = command("equal-error", equal_error, 4)
    equal.add_argument("--oidn", required=True, type=Path, metavar="libOpenImageDenoise.so")
    equal.add_argument("--crop", type=numbers, required=True, metavar="LEFT,TOP,WxH")
    equal.add_argument("--psnr", type=float, default=35)
    equal.add_argument("--ssim", type=float, default=0.97)
    equal.add_argument("--converged", type=int, default=4096, metavar="SPP")
    return parser.parse_args(sys.argv[sys.argv.index("--") + 1:] if "--" in sys.argv else [])


def main():
    options = read_options()
    with tempfile.TemporaryDirectory() as folder:
        result = options.run(load(options), options, Path(folder))
    print(json.dumps(result))


main()
