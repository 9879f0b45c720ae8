"""The head: a face that smiles and blinks, and the hair and hat that frame it.

Features are laid out in degrees of azimuth (positive to the left) and elevation on the skull.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

import finishes
from parts import Finish, Part, on_both_sides
from rig import rigid
from shapes import TIP, around, ellipsoid, loft, place, tube
from vectors import (Floats, Scalars, bell, cosine, floats, length, rotation, sine, smoothstep,
                     spline, unit, vector)

CENTRE = vector(0, 1.42, 0.008)
RADII = vector(0.166, 0.165, 0.156)


@dataclass(frozen=True)
class Expression:
    smile: float = 0
    blink: float = 0


NEUTRAL = Expression()
MORPH_TARGETS = {"smile": Expression(smile=1), "blink": Expression(blink=1)}


def _on_skull(azimuth: Scalars, elevation: Scalars, lift: Scalars = 0,
              expression: Expression = NEUTRAL) -> Floats:
    """The point `lift` above the skin."""
    direction = vector(cosine(elevation) * sine(azimuth), sine(elevation),
                       cosine(elevation) * cosine(azimuth))
    from_middle = floats(np.abs(azimuth))
    cheeks = bell(from_middle - 42.0, 28) * bell(elevation + 27, 17)
    jaw = bell(azimuth, 42) * bell(elevation + 48, 20)
    dimpled = expression.smile * bell(from_middle - 33.0, 15) * bell(elevation + 22, 10)
    radius = 1 / length(direction / RADII) + 0.010 * cheeks + 0.014 * jaw + 0.006 * dimpled
    return floats(CENTRE + direction * (radius + lift)[..., None])


def _skull(expression: Expression) -> Floats:
    even = around(28)
    azimuth = even - 26 * sine(even)  # Spends more of the columns on the face.
    elevation = spline(floats([-89.9, -50, -25, 0, 30, 89.9])[:, None], 17)
    return _on_skull(azimuth, elevation, 0, expression)


def _eyelids(across: Floats, expression: Expression) -> tuple[Floats, Floats, Floats]:
    """Return the azimuth, and each lid's elevation (lower first), for `across` in -1 to 1."""
    arch = np.sqrt(1 - 0.995 * across ** 2)
    corner = -3 + 0.6 * across
    # Morphs add up, so the lids cross a little in a smiling blink: by less than the lashes hide.
    lower = corner - arch * (8.6 - 1.7 * expression.smile - 3.7 * expression.blink)
    upper = corner + arch * (11.5 - 15.7 * expression.blink)
    return 24.5 + 10.8 * across, lower, upper


def _eye(expression: Expression) -> Floats:
    across, rise = sine(np.linspace(-90, 90, 11)), np.linspace(0, 1, 5)[:, None]
    azimuth, lower, upper = _eyelids(across, expression)
    return _on_skull(azimuth, lower + (upper - lower) * rise, 0.0016, expression)


def _stroke(azimuth: Floats, elevation: Floats, radii: list[float],
            expression: Expression) -> Floats:
    """A raised line drawn on the face."""
    path = _on_skull(azimuth, elevation, 0.0018, expression)
    return tube(path, radii, 4, unit(path - CENTRE), flatness=0.55)


def _lashes(expression: Expression) -> Floats:
    azimuth, _, upper = _eyelids(sine(np.linspace(-90, 70, 11)), expression)
    flick_azimuth, flick_elevation = azimuth[-1] + 3.4, upper[-1] + 0.3
    return _stroke(np.append(azimuth, flick_azimuth), np.append(upper, flick_elevation),
                   [0, 0.003, 0.004, 0.0046, 0.0046, 0], expression)


def _brow(expression: Expression) -> Floats:
    azimuth, elevation = spline([(13, 16.5), (21, 18.6), (30, 18.4), (38, 14.5)], 8).T
    raised = 2.2 * expression.smile - 2 * expression.blink
    return _stroke(azimuth, elevation + raised,
                   [0, 0.0062, 0.0066, 0.0064, 0.0058, 0.005, 0.0036, 0], expression)


def _mouth(expression: Expression) -> Floats:
    across = sine(np.linspace(-90, 90, 13))
    fullness = np.sqrt(1 - 0.995 * across ** 2)
    smile = expression.smile
    parting = -30.5 + 1.5 * smile + (3.6 + 0.8 * smile) * across ** 2
    # The outer rows are the lip line; the rows between, with teeth and tongue, open from nothing.
    lip_line = floats([-0.8, -0.02, -0.01, 0.01, 0.02, 0.8])[:, None]
    opening = floats([-9.6, -9.6, -6.4, -3.2, 0, 0])[:, None]
    elevation = parting + fullness * (lip_line + smile * opening)
    return _on_skull((13 + 6 * smile) * across, elevation, 0.0016, expression)


def _expressive(shape: Callable[[Expression], Floats], finish: Finish) -> Part:
    morphs = {name: shape(expression) for name, expression in MORPH_TARGETS.items()}
    return Part(shape(NEUTRAL), finish, rigid("Head"), morphs)


def face() -> list[Part]:
    """The parts that morph."""
    return [_expressive(_skull, finishes.complexion), _expressive(_mouth, finishes.mouth),
            *on_both_sides([_expressive(_eye, finishes.eye), _expressive(_lashes, finishes.ink),
                            _expressive(_brow, finishes.eyebrow)])]


def _hair() -> Floats:
    azimuth = around(16)
    from_middle = np.abs(azimuth)
    hairline = 38 - 34 * smoothstep(45, 80, from_middle) - 50 * smoothstep(90, 130, from_middle)
    rise = floats([0, 0.06, 0.3, 0.55, 0.8, 1])[:, None]
    lift = floats([-0.004, 0.010, 0.013, 0.012, 0.006, 0])[:, None]
    return _on_skull(azimuth, floats(hairline + (55 - hairline) * rise), lift)


def _lock(root: tuple[float, float], tip: tuple[float, float], width: float,
          flare: float = 0.008) -> Part:
    """A tuft that falls from `root`, then curls to `tip`, `flare` above the skin."""
    middle = (0.68 * root[0] + 0.32 * tip[0], (root[1] + tip[1]) / 2, 0.013)
    path = _on_skull(*spline([(*root, 0.006), middle, (*tip, flare)], 6).T)
    grid = tube(path, [0.7 * width, width, 0.75 * width, 0], 4, unit(path - CENTRE), flatness=0.5)
    return Part(grid, finishes.hair_lock, rigid("Head"))


def _hat() -> list[Part]:
    brim = [(0, 0.13, 0.13, 0), (-0.008, 0.205, 0.215, 0.006), (-0.006, 0.252, 0.268, 0.012),
            (0.002, 0.262, 0.278, 0.012), (0.009, 0.250, 0.266, 0.012),
            (0.006, 0.205, 0.215, 0.006), (0.010, 0.166, 0.166, 0)]
    crown = [(0.022, 0.157, 0.157, 0), (0.050, 0.148, 0.149, 0), (0.072, 0.139, 0.141, 0),
             (0.115, 0.120, 0.127, -0.002), (0.150, 0.096, 0.108, -0.004),
             (0.168, 0.066, 0.080, -0.005), (0.165, 0.032, 0.045, -0.005),
             (0.156, TIP, TIP, -0.005)]
    felt = loft(brim + crown, 28)
    overhang = np.maximum(np.abs(felt[..., 0]) - 0.15, 0)
    felt[..., 1] += 3.4 * overhang ** 2  # Curls the brim up at the sides.
    quill = spline([(0.140, 0.02, 0.07), (0.168, 0.11, 0.02), (0.180, 0.18, -0.06),
                    (0.178, 0.21, -0.17)], 9)
    feather = tube(quill, [0.004, 0.030, 0.042, 0.034, 0], 6, unit(vector(1, 0, 0.6)), 0.14)
    seat, tilt = CENTRE + vector(0, 0.092, -0.026), rotation(pitch=-17, roll=5)
    return [Part(place(felt, seat, tilt), finishes.hat, rigid("Head")),
            Part(place(feather, seat, tilt), finishes.feather, rigid("Head"))]


def surroundings() -> list[Part]:
    """The parts of the head that keep their shape."""
    nose = place(ellipsoid((0.019, 0.016, 0.021), 6, 8), _on_skull(0, -16, -0.003))
    ear = place(ellipsoid((0.030, 0.039, 0.014), 7, 8), _on_skull(88, -10, 0.010),
                rotation(yaw=32, roll=-14))
    fringe = [_lock((28, 58), (-8, 20), 0.040), _lock((-4, 58), (-36, 24), 0.038),
              _lock((-36, 54), (-60, 9), 0.034, flare=0.003), _lock((30, 56), (30, 26), 0.028),
              _lock((44, 54), (58, 12), 0.032, flare=0.003)]
    sideburn = _lock((70, 36), (70, -17), 0.026, flare=0.001)
    nape = [_lock((azimuth + 6, 20), (azimuth, -40), 0.046, flare=0.036)
            for azimuth in (114, 140, 166)]
    return [Part(nose, finishes.nose, rigid("Head")), Part(_hair(), finishes.hair, rigid("Head")),
            *fringe, *_hat(),
            *on_both_sides([Part(ear, finishes.ear, rigid("Head")), sideburn, *nape])]
