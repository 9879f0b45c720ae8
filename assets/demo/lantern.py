"""The prop: a rigid lantern, modelled hanging from the top of its handle at the origin."""

import finishes
from parts import Part
from rig import ARM_SPREAD
from shapes import TIP, hoop, lathe, place, tube
from vectors import LEFT, rotation, spline, vector

HOLDER = "LeftHand"
CARRY_ANGLE = 45  # The lantern is upright when the hand points this far forward of straight down.

# The lantern's transform in the holder's space.
TRANSLATION = rotation(roll=ARM_SPREAD) @ vector(-0.021, -0.086, 0)
ORIENTATION = rotation(roll=ARM_SPREAD) @ rotation(pitch=CARRY_ANGLE)


def frame() -> list[Part]:
    handle = place(hoop(0.05, 0.052, 0.0055, 13), (0, -0.048, 0), rotation(yaw=90))
    roof = lathe([(-0.150, 0.040), (-0.152, 0.070), (-0.143, 0.070), (-0.122, 0.040),
                  (-0.112, 0.024), (-0.096, 0.022), (-0.090, TIP)], 10)
    base = lathe([(-0.298, TIP), (-0.298, 0.056), (-0.288, 0.060), (-0.274, 0.050),
                  (-0.266, 0.054), (-0.264, 0.030)], 10)
    bar = tube(spline([(0, -0.27, 0.048), (0, -0.21, 0.064), (0, -0.148, 0.054)], 5),
               [0.0045, 0.0045], 4, facing=LEFT)
    bars = [place(bar, (0, 0, 0), rotation(yaw=yaw)) for yaw in range(45, 360, 90)]
    return [Part(roof, finishes.brass), Part(base, finishes.brass),
            *(Part(wire, finishes.iron) for wire in [handle, *bars])]


def glass() -> list[Part]:
    globe = lathe(spline([(-0.268, 0.040), (-0.21, 0.057), (-0.148, 0.046)], 5), 10)
    return [Part(globe, finishes.lamplight)]
