"""One frame of animation, and the controls that pose it: forward kinematics and leg IK."""

import numpy as np

from rig import ARM_SPREAD, HEEL, JOINTS, SIDES, rest_offset
from vectors import FRONT, LEFT, Floats, Scalars, cross, floats, length, rotation, unit, vector


class Pose:
    """Starts as the rest pose. Model-space controls need the joints above them posed first."""

    def __init__(self) -> None:
        self.hips_position = JOINTS["Hips"].position.copy()
        self.rotations = {name: np.eye(3) for name in JOINTS}  # Relative to the parent.
        self.morph_weights: dict[str, float] = {}

    def orientation(self, name: str | None) -> Floats:
        """In model space, which is what None stands for."""
        if name is None:
            return np.eye(3)
        return self.orientation(JOINTS[name].parent) @ self.rotations[name]

    def position(self, name: str) -> Floats:
        """In model space."""
        parent = JOINTS[name].parent
        if parent is None:
            return self.hips_position
        return self.position(parent) + self.orientation(parent) @ rest_offset(name)

    def orient(self, name: str, orientation: Floats) -> None:
        """Turn the joint to `orientation` in model space."""
        self.rotations[name] = self.orientation(JOINTS[name].parent).T @ orientation

    def set_arm(self, side: str, *, swing: Scalars, spread: Scalars, elbow: Scalars,
                twist: Scalars = 0, wrist: Scalars = 0, shrug: Scalars = 0) -> None:
        """Pose from hanging straight: `swing` is forwards, and `spread` and `twist` outwards."""
        sign = SIDES[side]
        rest = rotation(roll=sign * ARM_SPREAD)
        self.rotations[f"{side}Shoulder"] = rotation(yaw=-sign * 0.15 * swing, roll=sign * shrug)
        self.rotations[f"{side}UpperArm"] = (rotation(pitch=-swing, roll=sign * (spread - shrug))
                                             @ rotation(yaw=sign * twist) @ rest.T)
        self.rotations[f"{side}LowerArm"] = rest @ rotation(pitch=-elbow) @ rest.T
        self.rotations[f"{side}Hand"] = rest @ rotation(pitch=-wrist) @ rest.T

    def set_foot(self, side: str, footprint: Floats, *, pitch: float = 0, toe_out: float = 0,
                 toe_bend: float = 1) -> None:
        """Put the foot on `footprint`, the point of its sole that is below the ankle when flat.

        A negative `pitch` rocks it back on its heel and a positive one rolls it over its toes,
        neither of which slips. `toe_bend` is 1 to keep the toes level and 0 to leave them straight.
        """
        heading = rotation(yaw=SIDES[side] * toe_out)
        ankle = vector(0, JOINTS[f"{side}Foot"].position[1], 0)
        pivot = ankle + rest_offset(f"{side}Toes") if pitch > 0 else HEEL
        tilt = rotation(pitch=pitch)
        self._reach(side, footprint + heading @ (pivot + tilt @ (ankle - pivot)), heading @ FRONT)
        self.orient(f"{side}Foot", heading @ tilt)
        self.rotations[f"{side}Toes"] = rotation(pitch=-max(pitch, 0) * toe_bend)

    def _reach(self, side: str, ankle: Floats, forward: Floats) -> None:
        """Solve the hip and knee so that the leg ends at `ankle`, bent towards `forward`."""
        thigh, shin = rest_offset(f"{side}LowerLeg"), rest_offset(f"{side}Foot")
        leg = ankle - self.position(f"{side}UpperLeg")
        excess = length(leg) - length(thigh) - length(shin)
        if excess > 0:
            raise ValueError(f"the {side.lower()} foot is {excess:.3f} m out of reach")
        hinge = unit(cross(forward, leg))
        along = (thigh @ thigh - shin @ shin + leg @ leg) / (2 * length(leg))
        knee = unit(leg) * along + cross(unit(leg), hinge) * np.sqrt(thigh @ thigh - along ** 2)
        self.orient(f"{side}UpperLeg", _basis(knee, hinge) @ _basis(thigh, LEFT).T)
        self.orient(f"{side}LowerLeg", _basis(leg - knee, hinge) @ _basis(shin, LEFT).T)


def _basis(bone: Floats, hinge: Floats) -> Floats:
    return floats(np.column_stack([hinge, unit(bone), cross(hinge, unit(bone))]))
