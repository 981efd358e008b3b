"""Runs in Blender, with a folder and a list of views as JSON. Imports the views' file, leaves its
materials as they come, and writes NAME-blender.png for each view."""
import json
import math
import os
import sys

import bpy
from mathutils import Color, Vector

folder, views = sys.argv[-2], json.loads(sys.argv[-1])


def z_up(place):
    return Vector((place[0], -place[2], place[1]))


bpy.ops.wm.read_factory_settings(use_empty=True)
# The importer of version 3.4 fails with NumPy 1.24 when it is asked to keep the normals.
bpy.ops.import_scene.gltf(filepath=views[0]["file"], import_shading="SMOOTH")
scene = bpy.context.scene
scene.render.engine = "CYCLES"
scene.cycles.samples = 8
scene.cycles.filter_width = 0.01  # the middle of each pixel, as in Sconce's picture
scene.cycles.use_denoising = False
scene.cycles.transparent_max_bounces = 64
scene.render.dither_intensity = 0
scene.view_settings.view_transform = "Standard"
scene.world = bpy.data.worlds.new("World")
scene.camera = bpy.data.objects.new("Camera", bpy.data.cameras.new("Camera"))
scene.collection.objects.link(scene.camera)

for view in views:
    scene.world.color = Color([byte / 255 for byte in view["background"]]).from_srgb_to_scene_linear()
    scene.camera.location = z_up(view["eye"])
    forward = z_up(view["target"]) - z_up(view["eye"])
    scene.camera.rotation_euler = forward.to_track_quat("-Z", "Y").to_euler()
    lens = scene.camera.data
    lens.sensor_fit = "VERTICAL"
    lens.angle_y = math.radians(view["fov"])
    lens.clip_start, lens.clip_end = view["near"], view["far"]
    scene.render.resolution_x, scene.render.resolution_y = view["size"]
    scene.render.filepath = os.path.join(folder, view["name"] + "-blender.png")
    bpy.ops.render.render(write_still=True)
