"""The ranger from the neck down: clothes, limbs and luggage, each weighted to the skeleton."""

import numpy as np

import finishes
from parts import Finish, Part, on_both_sides, on_right
from rig import ELBOW_DROP, LEG_SPACING, WRIST_DROP, chain, on_left_arm, rigid
from shapes import TIP, ellipsoid, hoop, lathe, loft, place, tube
from vectors import LEFT, Floats, cosine, mix, rotation, sine, smoothstep, spline, vector


def _on_torso(grid: Floats, finish: Finish) -> Part:
    """Weight by position alone, so that whatever lies on the tunic moves with it."""
    x, y = grid[..., 0], grid[..., 1]
    weights = chain(y, "Hips", ("Spine", 0.84, 0.96), ("Chest", 0.94, 1.09), ("Neck", 1.19, 1.25),
                    ("Head", 1.25, 1.32))
    thighs = chain(x, "RightUpperLeg", ("LeftUpperLeg", -0.075, 0.075))
    weights = mix(weights, thighs, 0.9 * smoothstep(0.84, 0.66, y))
    shoulders = chain(x, "RightShoulder", ("LeftShoulder", -0.01, 0.01))
    yoke = smoothstep(0.06, 0.17, np.abs(x)) * smoothstep(1.03, 1.14, y)
    return Part(grid, finish, mix(weights, shoulders, 0.8 * yoke))


def _tunic() -> Part:
    lining = [(0.73, TIP, TIP, 0), (0.648, 0.198, 0.142, 0.002)]
    cloth = spline([(0.645, 0.208, 0.152, 0.002), (0.745, 0.186, 0.137, 0),
                    (0.855, 0.140, 0.108, 0.003), (0.94, 0.148, 0.117, 0.008),
                    (1.06, 0.160, 0.120, 0.006), (1.165, 0.152, 0.092, -0.003),
                    (1.225, 0.050, 0.048, -0.004)], 19)
    return _on_torso(loft(np.vstack([lining, cloth]), 24, squareness=0.04), finishes.tunic)


def _belt() -> list[Part]:
    band = loft([(0.828, 0.140, 0.106, 0.003), (0.830, 0.154, 0.121, 0.003),
                 (0.882, 0.148, 0.118, 0.004), (0.884, 0.132, 0.102, 0.004)], 24, squareness=0.04)
    buckle = place(hoop(0.031, 0.028, 0.007, 13), (0, 0.856, 0.127))
    pouch = place(_bag(0.046, 0.052, 0.028, 10), (-0.150, 0.805, 0.088),
                  rotation(pitch=-14, yaw=-52))
    return [_on_torso(band, finishes.belt), _on_torso(buckle, finishes.brass),
            _on_torso(pouch, finishes.bag)]


def _scarf() -> list[Part]:
    neck = lathe([(1.20, 0.052), (1.25, 0.048), (1.31, 0.056)], 10)
    wrap = loft(spline([(1.168, 0.075, 0.075, 0.004), (1.185, 0.116, 0.116, 0.006),
                        (1.225, 0.112, 0.110, 0.004), (1.262, 0.092, 0.090, 0),
                        (1.258, 0.046, 0.046, 0)], 8), 16)
    wrap[..., 1] -= 0.17 * wrap[..., 2]  # Sags under the chin.
    knot = place(ellipsoid((0.030, 0.027, 0.022), 6, 8), (0.036, 1.166, 0.120))
    paths = ([(0.036, 1.165, 0.120), (0.058, 1.10, 0.138), (0.068, 1.015, 0.140)],
             [(0.036, 1.165, 0.120), (0.012, 1.12, 0.135), (-0.018, 1.07, 0.137)])
    ends = [tube(spline(path, 7), [0.012, 0.026, 0.030, 0], 6, flatness=0.3) for path in paths]
    return [_on_torso(neck, finishes.bare_skin), _on_torso(wrap, finishes.scarf),
            _on_torso(knot, finishes.scarf), *(_on_torso(end, finishes.scarf_end) for end in ends)]


def _bag(half_width: float, half_height: float, half_depth: float, sides: int) -> Floats:
    profile = [(-1, TIP), (-0.98, 0.7), (-0.75, 0.98), (-0.2, 1.02), (0.4, 0.98), (0.8, 0.88),
               (0.98, 0.6), (1, TIP)]
    return loft([(y * half_height, girth * half_width, girth * half_depth, 0)
                 for y, girth in profile], sides, squareness=0.18)


def _backpack() -> list[Part]:
    pack = place(_bag(0.122, 0.125, 0.066, 16), (0, 1.02, -0.166), rotation(yaw=180))
    roll = lathe([(-0.2, TIP), (-0.198, 0.040), (-0.18, 0.054), (-0.09, 0.047), (0, 0.054),
                  (0.09, 0.047), (0.18, 0.054), (0.198, 0.040), (0.2, TIP)], 10)
    roll = place(roll, (0, 1.185, -0.182), rotation(roll=90))
    path = spline([(0.085, 1.12, -0.125), (0.105, 1.187, -0.045), (0.110, 1.178, 0.050),
                   (0.108, 1.10, 0.097), (0.122, 1.00, 0.090), (0.152, 0.955, 0.020),
                   (0.135, 0.945, -0.060), (0.095, 0.94, -0.130)], 15)
    strap = tube(path, [0.019, 0.019], 4, path - vector(0.02, 1.04, 0), flatness=0.4)
    return [Part(pack, finishes.bag, rigid("Chest")), Part(roll, finishes.bedroll, rigid("Chest")),
            *on_both_sides([_on_torso(strap, finishes.strap)])]


def _on_arm(hanging: Floats, finish: Finish) -> Part:
    """Weight and place a surface modelled on an arm that hangs from the origin."""
    weights = chain(-hanging[..., 1], "LeftShoulder", ("LeftUpperArm", -0.09, 0.01),
                    ("LeftLowerArm", ELBOW_DROP - 0.045, ELBOW_DROP + 0.045),
                    ("LeftHand", WRIST_DROP - 0.035, WRIST_DROP + 0.02))
    return Part(on_left_arm(hanging), finish, weights)


def _arm() -> list[Part]:
    sleeve = lathe([(-0.115, 0.040), (-0.135, 0.060), (-0.125, 0.066), (-0.08, 0.066),
                    (-0.04, 0.064), (-0.008, 0.060), (0.02, 0.050), (0.04, 0.03), (0.047, TIP)], 14)
    shirt = loft(spline([(-0.35, 0.036, 0.036, 0), (-0.285, 0.048, 0.048, -0.003),
                         (-ELBOW_DROP, 0.045, 0.046, -0.008), (-0.16, 0.049, 0.050, -0.004),
                         (-0.10, 0.047, 0.047, 0)], 11), 10)
    gauntlet = lathe([(-0.435, 0.026), (-0.41, 0.031), (-0.385, 0.036), (-0.35, 0.047),
                      (-0.322, 0.057), (-0.314, 0.054), (-0.325, 0.036)], 10)
    return [_on_arm(sleeve, finishes.short_sleeve), _on_arm(shirt, finishes.shirt),
            _on_arm(gauntlet, finishes.cuff)]


def _finger(knuckle: Floats, reach: float, splay: float, curl: float) -> Floats:
    """Hang from `knuckle` and bend through `curl` degrees towards the palm, which faces -X."""
    steps = reach * np.array([0, 0.33, 0.30, 0.24, 0.10, 0.03])
    bend = curl * np.cumsum(steps) / reach
    path = np.cumsum(vector(-sine(bend), -cosine(bend), 0) * steps[:, None], axis=0)
    finger = tube(path, [0.0135, 0.0135, 0.013, 0.0125, 0.008, 0], 5)
    return place(finger, knuckle, rotation(pitch=-splay))


def _hand(grip: float) -> list[Part]:
    """A left hand, from open where `grip` is 0 to a fist at 1."""
    wrist = vector(0, -WRIST_DROP, 0)
    palm = loft([(-0.100, TIP, TIP, 0), (-0.094, 0.014, 0.040, 0), (-0.072, 0.021, 0.049, 0),
                 (-0.040, 0.025, 0.045, 0), (-0.008, 0.024, 0.028, 0)], 10)
    fingers = [_finger(vector(0, -0.078, z), reach, splay * (1 - grip), 42 + 140 * grip)
               for z, reach, splay in ((0.034, 0.070, 10), (0.0115, 0.078, 4),
                                       (-0.0115, 0.073, -5), (-0.034, 0.060, -12))]
    thumb = _finger(vector(-0.008, -0.032, 0.026), 0.070, 44 - 22 * grip, 30 + 35 * grip)
    return [_on_arm(palm + wrist, finishes.glove),
            *(_on_arm(digit + wrist, finishes.glove) for digit in [*fingers, thumb])]


def _on_leg(centred: Floats, finish: Finish) -> Part:
    """Weight and place a surface modelled on a leg that stands at the origin."""
    y, z = centred[..., 1], centred[..., 2]
    weights = chain(y, "Hips", ("LeftUpperLeg", 0.84, 0.70), ("LeftLowerLeg", 0.49, 0.37),
                    ("LeftFoot", 0.17, 0.075))
    toe_cap = smoothstep(0.075, 0.125, z) * smoothstep(0.14, 0.1, y)
    return Part(centred + LEG_SPACING * LEFT, finish, mix(weights, rigid("LeftToes"), toe_cap))


def _leg() -> list[Part]:
    trousers = loft(spline([(0.29, 0.046, 0.048, 0.005), (0.365, 0.064, 0.067, 0.008),
                            (0.43, 0.063, 0.067, 0.014), (0.50, 0.070, 0.074, 0.011),
                            (0.64, 0.081, 0.086, 0.004), (0.79, 0.052, 0.066, 0)], 13), 12)
    sole = [(0, TIP, TIP, 0.05), (0, 0.058, 0.124, 0.058), (0.006, 0.064, 0.130, 0.060),
            (0.024, 0.064, 0.130, 0.060)]
    upper = [(0.030, 0.060, 0.126, 0.060), (0.058, 0.061, 0.124, 0.059),
             (0.084, 0.056, 0.110, 0.048), (0.103, 0.051, 0.082, 0.024),
             (0.130, 0.048, 0.060, 0.007), (0.17, 0.049, 0.054, 0.003), (0.22, 0.055, 0.058, 0.003),
             (0.268, 0.059, 0.062, 0.004)]
    turned_top = [(0.266, 0.068, 0.071, 0.004), (0.280, 0.072, 0.075, 0.004),
                  (0.325, 0.076, 0.079, 0.006), (0.335, 0.070, 0.073, 0.006),
                  (0.325, 0.048, 0.050, 0.006)]
    boot = loft(sole + upper + turned_top, 16, squareness=0.05)
    return [_on_leg(trousers, finishes.trousers), _on_leg(boot, finishes.boot)]


def body() -> list[Part]:
    return [_tunic(), *_belt(), *_scarf(), *_backpack(), *on_both_sides(_arm() + _leg()),
            *_hand(grip=1), *on_right(_hand(grip=0))]
