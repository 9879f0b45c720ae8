"""The four looping clips. Each is a function from phase, 0 to 1 over the loop, to a pose."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

import lantern
from pose import Pose
from rig import SIDES
from vectors import Scalars, hermite, rotation, smoothstep, vector

FRAME_RATE = 30


@dataclass(frozen=True)
class Clip:
    name: str
    frames: int
    pose_at: Callable[[float], Pose]

    def keys(self) -> list[Pose]:
        """A pose for each frame, then the first again to close the loop."""
        poses = [self.pose_at(frame / self.frames) for frame in range(self.frames)]
        return poses + poses[:1]


def _cycle(phase: float, peak: float = 0, repeats: int = 1) -> float:
    """A wave between -1 and 1 that crests `repeats` times in the loop, once at `peak`."""
    return float(np.cos(2 * np.pi * repeats * (phase - peak)))


def _ease_through(keys: tuple[tuple[float, float], ...], phase: float) -> float:
    """Ease from each (phase, value) key to the next."""
    return keys[0][1] + sum(float((after - before) * smoothstep(start, end, phase))
                            for (start, before), (end, after) in zip(keys, keys[1:]))


def _blink(phase: float, shut: float, frames: int) -> float:
    """Close in two frames, stay closed for one from the phase `shut`, and open in three."""
    return _ease_through(((-2, 0), (0, 1), (1, 1), (4, 0)), (phase - shut) * frames)


def _hang_lantern(pose: Pose, swing: Scalars, sway: Scalars = 0) -> None:
    """Turn the hand so that the lantern swings forwards and sways outwards from plumb."""
    pose.orient(lantern.HOLDER, rotation(pitch=-swing, yaw=12, roll=sway) @ lantern.ORIENTATION.T)


def _stand(pose: Pose) -> None:
    pose.set_foot("Left", vector(0.115, 0, 0.02), toe_out=10)
    pose.set_foot("Right", vector(-0.115, 0, -0.02), toe_out=13)


@dataclass(frozen=True)
class Gait:
    """A stride on the spot, which starts as the left foot lands."""

    stance: float  # The share of the stride that each foot spends on the ground.
    landing: float  # The footprint's z as it lands...
    leaving: float  # ...and as it leaves, having slid back at a steady ground speed.
    track: float  # Each foot's distance from the centre line.
    foot_pitch: tuple[tuple[float, float], ...]  # (phase, degrees) keys.
    foot_lift: tuple[tuple[float, float], ...]  # (phase, height) keys.
    crouch: float  # How far the hips are below their rest height, on average.
    bob: float  # How far they rise and fall from there.
    highest: float  # The phase at which the hips are highest.
    sway: float  # How far they move over the supporting foot.
    lean: float  # The torso's forward pitch.
    twist: float  # The yaw of the hips, which the chest opposes.
    arm_swing: float  # The free arm's swing each way.
    elbow: float  # Its average bend.

    def pose_at(self, phase: float) -> Pose:
        pose = Pose()
        left_lead = _cycle(phase, -0.03)
        left_load = _cycle(phase, self.stance / 2)
        rise = _cycle(phase, self.highest, repeats=2)
        nod = _cycle(phase, self.highest + 0.08, repeats=2)
        pose.hips_position += vector(self.sway * left_load, self.bob * rise - self.crouch, 0)
        pose.orient("Hips", rotation(0.6 * self.lean, -self.twist * left_lead, 3 * left_load))
        pose.orient("Spine", rotation(self.lean, 0, 0.5 * left_load))
        pose.orient("Chest", rotation(self.lean - nod, self.twist * left_lead, -1.5 * left_load))
        pose.orient("Neck", rotation(0.6 * self.lean, 0.4 * self.twist * left_lead))
        pose.orient("Head", rotation(0.2 * self.lean - 1.5 * nod, 1.5 * left_lead, left_load))
        self._step(pose, "Left", phase)
        self._step(pose, "Right", (phase + 0.5) % 1)
        self._swing_arms(pose, phase)
        return pose

    def _step(self, pose: Pose, side: str, phase: float) -> None:
        velocity = (self.leaving - self.landing) / self.stance
        airborne = (phase - self.stance) / (1 - self.stance)
        z: Scalars = self.landing + velocity * phase
        if airborne > 0:
            slope = velocity * (1 - self.stance)
            z = hermite(self.leaving, slope, self.landing, 0.5 * slope, airborne)
        footprint = vector(SIDES[side] * self.track, _ease_through(self.foot_lift, phase), z)
        pose.set_foot(side, footprint, pitch=_ease_through(self.foot_pitch, phase), toe_out=4,
                      toe_bend=float(smoothstep(0.6, 0, airborne)))

    def _swing_arms(self, pose: Pose, phase: float) -> None:
        # Each arm opposes its leg. Forearm, hand and lantern each trail the joint above.
        swing, trail, drag = (_cycle(phase, peak) for peak in (-0.02, 0.04, 0.12))
        pose.set_arm("Right", swing=self.arm_swing * swing - 5, spread=17, twist=-8,
                     elbow=self.elbow + 14 * trail, wrist=8 * drag)
        pose.set_arm("Left", swing=-0.55 * self.arm_swing * swing - 3, spread=25, twist=12,
                     elbow=36 + 0.4 * self.elbow - 7 * trail)
        _hang_lantern(pose, swing=0.6 * self.lean - 0.55 * self.arm_swing * drag, sway=4)


# The feet keep their grip if the character travels at 1.0 m/s in the walk and 2.7 m/s in the run.
WALK = Gait(stance=0.6, landing=0.25, leaving=-0.35, track=0.082,
            foot_pitch=((0, -18), (0.12, 0), (0.3, 0), (0.69, 50), (0.98, -18)),
            foot_lift=((0.6, 0), (0.73, 0.058), (1, 0)),
            crouch=0.0235, bob=0.015, highest=0.28, sway=0.018,
            lean=3, twist=7, arm_swing=26, elbow=24)
RUN = Gait(stance=0.3, landing=0.19, leaving=-0.35, track=0.072,
           foot_pitch=((0, -8), (0.07, 0), (0.1, 0), (0.42, 82), (0.55, 82), (0.95, -8)),
           foot_lift=((0.3, 0), (0.53, 0.25), (1, 0)),
           crouch=0.042, bob=0.032, highest=0.39, sway=0.01,
           lean=13, twist=11, arm_swing=44, elbow=80)
IDLE_FRAMES, WAVE_FRAMES = 120, 60


def _idle(phase: float) -> Pose:
    """Breathe, shift from foot to foot, and glance to each side."""
    pose = Pose()
    shift, breath = _cycle(phase, 0.25), _cycle(phase, 0.2, repeats=2)
    glance = _ease_through(((0.08, 0), (0.22, 24), (0.4, 24), (0.57, -20), (0.76, -20), (0.92, 0)),
                           phase)
    pose.hips_position += vector(0.02 * shift, 0.002 * breath - 0.011, 0)
    pose.orient("Hips", rotation(0, 2 * shift, 2.2 * shift))
    pose.orient("Spine", rotation(-0.5 * breath, 0.1 * glance))
    pose.orient("Chest", rotation(-1 - 1.4 * breath, 0.2 * glance, -1.5 * shift))
    pose.orient("Neck", rotation(0, 0.5 * glance))
    pose.orient("Head", rotation(-1 - breath, glance, -0.12 * glance))
    _stand(pose)
    pose.set_arm("Right", swing=2 * shift, spread=16 + breath, elbow=16 + 2 * breath,
                 twist=-12, shrug=1.5 * breath)
    pose.set_arm("Left", swing=2, spread=22, elbow=52 + 2 * breath, twist=14, shrug=1.5 * breath)
    _hang_lantern(pose, swing=3 * _cycle(phase, 0.1, repeats=3), sway=2 * shift)
    pose.morph_weights = {
        "smile": _ease_through(((0.55, 0), (0.64, 0.7), (0.82, 0.7), (0.96, 0)), phase),
        "blink": _blink(phase, 0.1, IDLE_FRAMES) + _blink(phase, 0.475, IDLE_FRAMES)}
    return pose


def _wave(phase: float) -> Pose:
    """Keep the right hand up and waving, so that any frame reads as a greeting."""
    pose = Pose()
    rock = _cycle(phase)
    upper_arm, forearm, hand = (_cycle(phase, peak, repeats=3) for peak in (0, 0.02, 0.07))
    pose.hips_position += vector(-0.012 + 0.008 * rock, 0.003 * upper_arm - 0.014, 0)
    pose.orient("Hips", rotation(0, -3, -2))
    pose.orient("Spine", rotation(-1, -2, -3 - rock))
    pose.orient("Chest", rotation(-3, 0, -6 - rock - 0.8 * upper_arm))
    pose.orient("Neck", rotation(-1, 0, -6))
    pose.orient("Head", rotation(-3, -2, -7 + 2.5 * _cycle(phase, 0.1)))
    _stand(pose)
    pose.set_arm("Right", swing=22, spread=92 + 4 * upper_arm, twist=62, shrug=14,
                 elbow=56 + 19 * forearm, wrist=15 * hand)
    pose.set_arm("Left", swing=2, spread=27, elbow=48, twist=14)
    _hang_lantern(pose, swing=2 * rock, sway=3 + 3 * hand)
    pose.morph_weights = {"smile": 0.88 + 0.12 * _cycle(phase, 0.2),
                          "blink": _blink(phase, 0.7, WAVE_FRAMES)}
    return pose


CLIPS = [Clip("idle", IDLE_FRAMES, _idle), Clip("walk", 30, WALK.pose_at),
         Clip("run", 20, RUN.pose_at), Clip("wave", WAVE_FRAMES, _wave)]
