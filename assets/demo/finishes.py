"""The palette, and how each surface is painted and embossed."""

from collections.abc import Callable

import numpy as np

from parts import Canvas, Coat, Finish
from vectors import Floats, bell, cosine, floats, mix, sine, smoothstep, vector

SKIN, BLUSH, FRECKLE = vector(244, 192, 152), vector(238, 136, 116), vector(196, 122, 84)
AUBURN, INK, WHITE = vector(150, 62, 32), vector(48, 26, 24), vector(252, 249, 242)
TEAL, CREAM, SAFFRON = vector(32, 128, 126), vector(240, 226, 194), vector(244, 176, 52)
POPPY, SLATE, BRASS = vector(214, 66, 44), vector(62, 66, 92), vector(226, 178, 78)
TAN, CHESTNUT, UMBER = vector(192, 138, 80), vector(130, 80, 46), vector(76, 48, 34)
IRIS, FLAME = vector(52, 150, 110), vector(255, 190, 80)

Painter = Callable[[Canvas], Coat]


def _tile(width: int, height: int) -> Callable[[Painter], Finish]:
    """Turn a painter into a finish with a tile of so many texels."""
    return lambda paint: Finish(paint, width, height)


def _within(offset: Floats, reach: float) -> Floats:
    """A mask of where |offset| < reach, with an edge soft enough not to alias."""
    return smoothstep(reach * 1.15, reach * 0.85, np.abs(offset))


def _disc(x: Floats, y: Floats, radius: float) -> Floats:
    return smoothstep(radius * 1.06, radius * 0.94, np.hypot(x, y))


def _stitches(along: Floats, count: int, offset: Floats, reach: float) -> Floats:
    return _within(offset, reach) * smoothstep(-0.6, 0, sine(360 * count * along))


def _base(canvas: Canvas, color: Floats) -> Coat:
    return Coat(np.broadcast_to(color, (*canvas.u.shape, 3)), np.zeros_like(canvas.u))


def _layer(coat: Coat, color: Floats, mask: Floats, height: float = 0) -> Coat:
    return Coat(mix(coat.color, color, mask), coat.relief + height * mask)


def _crease(coat: Coat, mask: Floats, depth: float, shade: float = 0.2) -> Coat:
    """Press `mask` in and darken it, so that it also reads under flat light."""
    return Coat(coat.color * (1 - shade * mask[..., None]), coat.relief - depth * mask)


def _folds(turns: Floats) -> Floats:
    return ((1 + cosine(360 * turns)) / 2) ** 2


def _plain(color: Floats) -> Finish:
    return Finish(lambda canvas: _base(canvas, color), 16, 16)


bare_skin, ink, brass, iron = _plain(SKIN), _plain(INK), _plain(BRASS), _plain(UMBER * 0.8)
eyebrow, glove = _plain(AUBURN * 0.7), _plain(CHESTNUT)


@_tile(384, 192)
def complexion(canvas: Canvas) -> Coat:
    x, y, front = np.abs(canvas.x), canvas.y, smoothstep(0, 0.05, canvas.z)
    cheeks = bell(x - 0.098, 0.036) * bell(y - 1.362, 0.024)
    coat = _layer(_base(canvas, SKIN), BLUSH, 0.7 * cheeks * front)
    for spot_x, spot_y in (0.066, 1.368), (0.083, 1.359), (0.096, 1.371), (0.110, 1.361):
        coat = _layer(coat, FRECKLE, front * bell(np.hypot(x - spot_x, y - spot_y), 0.0028))
    return coat


@_tile(32, 32)
def nose(canvas: Canvas) -> Coat:
    return _layer(_base(canvas, SKIN), BLUSH, 0.6 * smoothstep(0.155, 0.185, canvas.z))


@_tile(64, 64)
def ear(canvas: Canvas) -> Coat:
    hollow = _disc((canvas.u - 0.52) * 2.2, canvas.v - 0.5, 0.2)
    return _layer(_base(canvas, SKIN), BLUSH, 0.6 * hollow, -0.003)


@_tile(128, 128)
def eye(canvas: Canvas) -> Coat:
    # Both eyes share this tile, mirrored. The glint is central so that they agree on the light.
    x, y = canvas.x - 0.0635, (canvas.y - 1.4145) * 0.8
    coat = _layer(_base(canvas, WHITE), INK, _disc(x, y, 0.0215))
    coat = _layer(coat, mix(IRIS * 1.25, IRIS * 0.4, smoothstep(-0.02, 0.012, y)),
                  _disc(x, y, 0.0192))
    coat = _layer(coat, INK * 0.5, _disc(x, y, 0.0118))
    return _layer(coat, WHITE, _disc(x, y - 0.0105, 0.0052))


@_tile(64, 64)
def mouth(canvas: Canvas) -> Coat:
    across = canvas.u - 0.5
    coat = _base(canvas, vector(104, 34, 36))
    coat = _layer(coat, BLUSH, _disc(across * 0.5, canvas.v - 0.3, 0.14) * (canvas.v > 0.2))
    return _layer(coat, WHITE, _within(canvas.v - 0.7, 0.08) * _within(across, 0.36))


@_tile(64, 64)
def hair_lock(canvas: Canvas) -> Coat:
    coat = _layer(_base(canvas, AUBURN), AUBURN * 1.3, smoothstep(0.2, 0.9, canvas.v))
    return _crease(coat, _folds(7 * canvas.u), 0.0012, 0.12)


@_tile(192, 32)
def hair(canvas: Canvas) -> Coat:
    return _crease(_base(canvas, AUBURN * 0.9), _folds(30 * canvas.u), 0.003)


@_tile(384, 160)
def hat(canvas: Canvas) -> Coat:
    coat = _layer(_base(canvas, TAN), CHESTNUT, _within(canvas.v - 3 / 14, 0.055), 0.001)
    coat = _layer(coat, CREAM, _stitches(canvas.u, 48, canvas.v - 0.305, 0.007), 0.0008)
    return _layer(coat, TEAL * 0.85, _within(canvas.v - 7.5 / 14, 0.07), 0.002)


@_tile(96, 128)
def feather(canvas: Canvas) -> Coat:
    from_quill = np.abs(sine(360 * canvas.u))
    barbs = canvas.v - 0.1 * from_quill
    coat = _layer(_base(canvas, POPPY), SAFFRON, smoothstep(0.55, 0.85, barbs))
    coat = _crease(coat, _folds(floats(14 * barbs)), 0.001, 0.15)
    return _layer(coat, CREAM, _within(from_quill, 0.13), 0.001)


@_tile(512, 320)
def tunic(canvas: Canvas) -> Coat:
    x, y, front = canvas.x, canvas.y, smoothstep(0, 0.02, canvas.z)
    gathers = _folds(18 * canvas.u + 0.3 * sine(5 * 360 * canvas.u))
    coat = _crease(_base(canvas, TEAL), gathers * bell(y - 0.84, 0.1), 0.005)
    coat = _layer(coat, CREAM, _within(canvas.v - 0.09, 0.062), 0.0015)
    coat = _layer(coat, SLATE * 0.8, smoothstep(0.046, 0.04, canvas.v))  # The lining.
    zigzag = np.abs((28 * canvas.u) % 1 - 0.5) - 0.25
    coat = _layer(coat, POPPY, _within(canvas.v - 0.112 + 0.06 * zigzag, 0.008), 0.0008)
    placket = front * smoothstep(0.86, 0.88, y)
    coat = _layer(coat, TEAL * 0.72, placket * _within(x, 0.019), 0.002)
    for button_y in 0.935, 0.99, 1.045:
        coat = _layer(coat, BRASS, front * _disc(x, y - button_y, 0.0105), 0.002)
    return coat


@_tile(192, 96)
def short_sleeve(canvas: Canvas) -> Coat:
    coat = _crease(_base(canvas, TEAL), _folds(7 * canvas.u) * bell(canvas.v - 0.4, 0.2), 0.003)
    return _layer(coat, SAFFRON, smoothstep(0.24, 0.22, canvas.v), 0.0015)


@_tile(128, 128)
def shirt(canvas: Canvas) -> Coat:
    wrinkles = _folds(5 * canvas.v + 0.4 * sine(720 * canvas.u)) * bell(canvas.v - 0.45, 0.3)
    return _crease(_base(canvas, CREAM), wrinkles, 0.003, 0.1)


@_tile(128, 64)
def cuff(canvas: Canvas) -> Coat:
    coat = _layer(_base(canvas, CHESTNUT), TAN, smoothstep(0.56, 0.6, canvas.v), 0.001)
    return _layer(coat, CREAM, _stitches(canvas.u, 16, canvas.v - 0.5, 0.02), 0.0005)


@_tile(192, 160)
def trousers(canvas: Canvas) -> Coat:
    wrinkles = _folds(24 * canvas.y + 0.5 * sine(720 * canvas.u)) * bell(canvas.y - 0.39, 0.07)
    coat = _crease(_base(canvas, SLATE), wrinkles, 0.004)
    return _crease(coat, _within(canvas.u - 0.75, 0.006), 0.001, 0.3)


@_tile(256, 256)
def boot(canvas: Canvas) -> Coat:
    y, from_front = canvas.y, np.abs(canvas.u - 0.5)
    coat = _layer(_base(canvas, CHESTNUT), UMBER * 0.8, smoothstep(0.026, 0.022, y), 0.001)
    coat = _layer(coat, TAN, _stitches(canvas.u, 40, y - 0.033, 0.0016), 0.0005)
    tongue = _within(from_front, 0.075) * smoothstep(0.115, 0.12, y)
    laces = _within((y / 0.04 + 0.5) % 1 - 0.5 - 5.5 * from_front + 0.1, 0.09)
    coat = _layer(_layer(coat, UMBER, tongue, -0.001), CREAM, tongue * laces, 0.0015)
    return _layer(coat, TAN, smoothstep(0.70, 0.71, canvas.v))


@_tile(384, 40)
def belt(canvas: Canvas) -> Coat:
    seams = _stitches(canvas.u, 56, np.abs(canvas.v - 0.5) - 0.13, 0.014)
    return _layer(_base(canvas, UMBER), TAN, seams, 0.0005)


@_tile(48, 160)
def strap(canvas: Canvas) -> Coat:
    seams = _stitches(canvas.v, 28, np.abs((2 * canvas.u) % 1 - 0.5) - 0.3, 0.03)
    return _layer(_base(canvas, CHESTNUT), TAN, seams, 0.0005)


@_tile(192, 96)
def scarf(canvas: Canvas) -> Coat:
    return _crease(_base(canvas, POPPY), _folds(3.5 * canvas.v + 0.5 * sine(360 * canvas.u)), 0.005)


@_tile(64, 96)
def scarf_end(canvas: Canvas) -> Coat:
    coat = _crease(_base(canvas, POPPY), _folds(4 * canvas.u + 0.5), 0.002, 0.12)
    return _layer(coat, SAFFRON, _within(np.abs(canvas.v - 0.68) - 0.05, 0.022))


@_tile(256, 160)
def bag(canvas: Canvas) -> Coat:
    """A flap and a buckled tab on the side that faces +Z."""
    across = canvas.u - 0.5
    flap = canvas.v - 0.47 - 1.6 * across ** 2
    coat = _layer(_base(canvas, TAN), CHESTNUT, smoothstep(0, 0.015, flap), 0.002)
    coat = _layer(coat, CREAM, _stitches(canvas.u, 44, flap - 0.035, 0.006), 0.0005)
    coat = _layer(coat, UMBER, _within(across, 0.02) * _within(canvas.v - 0.48, 0.11), 0.001)
    return _layer(coat, BRASS, _disc(across * 1.6, canvas.v - 0.47, 0.024), 0.002)


@_tile(128, 160)
def bedroll(canvas: Canvas) -> Coat:
    from_middle = np.abs(canvas.x)
    coat = _layer(_base(canvas, SAFFRON), UMBER, _within(from_middle - 0.09, 0.012), 0.002)
    coat = _layer(coat, CREAM, _within(from_middle - 0.15, 0.008))
    spiral = _folds(14 * np.abs(canvas.v - 0.5) + canvas.u)
    return _crease(coat, spiral * smoothstep(0.185, 0.195, from_middle), 0.003, 0.45)


@_tile(16, 32)
def lamplight(canvas: Canvas) -> Coat:
    return _layer(_base(canvas, FLAME), vector(255, 244, 190), bell(canvas.v - 0.45, 0.3))
