"""The skeleton in its A pose, and the means to weight a surface to it.

No joint is rotated at rest, so every joint's axes are the model's: X left, Y up, Z front.
"""

from dataclasses import dataclass

import numpy as np

from shapes import place
from vectors import MIRROR, Floats, mix, rotation, smoothstep, vector

SIDES = {"Left": 1, "Right": -1}  # The sign of X on each side.

ARM_SPREAD = 50  # From hanging straight down to the rest pose.
SHOULDER = vector(0.152, 1.135, -0.005)
ELBOW_DROP, WRIST_DROP = 0.215, 0.41  # Distances down the arm from the shoulder.
HEEL = vector(0, 0, -0.066)  # The back edge of the sole, from the ground below the ankle.
LEG_SPACING = 0.088


def on_left_arm(points: Floats) -> Floats:
    """Move points modelled on an arm that hangs from the origin to the left arm at rest."""
    return place(points, SHOULDER, rotation(roll=ARM_SPREAD))


@dataclass(frozen=True)
class Joint:
    parent: str | None
    position: Floats  # In model space.


def _limbs(side: str) -> dict[str, Joint]:
    def joint(parent: str, left_position: Floats) -> Joint:
        return Joint(parent, left_position if side == "Left" else left_position * MIRROR)

    return {
        f"{side}Shoulder": joint("Chest", vector(0.04, 1.16, -0.005)),
        f"{side}UpperArm": joint(f"{side}Shoulder", SHOULDER),
        f"{side}LowerArm": joint(f"{side}UpperArm", on_left_arm(vector(0, -ELBOW_DROP, -0.008))),
        f"{side}Hand": joint(f"{side}LowerArm", on_left_arm(vector(0, -WRIST_DROP, 0))),
        f"{side}UpperLeg": joint("Hips", vector(LEG_SPACING, 0.75, 0)),
        f"{side}LowerLeg": joint(f"{side}UpperLeg", vector(LEG_SPACING, 0.43, 0.014)),
        f"{side}Foot": joint(f"{side}LowerLeg", vector(LEG_SPACING, 0.10, 0)),
        f"{side}Toes": joint(f"{side}Foot", vector(LEG_SPACING, 0.025, 0.105)),
    }


# Parents come before their children. Knees and elbows are slightly bent, which tells an IK solver
# which way they fold.
JOINTS = {
    "Hips": Joint(None, vector(0, 0.79, 0)),
    "Spine": Joint("Hips", vector(0, 0.90, 0)),
    "Chest": Joint("Spine", vector(0, 1.03, 0)),
    "Neck": Joint("Chest", vector(0, 1.21, -0.005)),
    "Head": Joint("Neck", vector(0, 1.29, 0)),
    **_limbs("Left"),
    **_limbs("Right"),
}
JOINT_INDEX = {name: index for index, name in enumerate(JOINTS)}


def rest_offset(name: str) -> Floats:
    """The joint's translation from its parent."""
    joint = JOINTS[name]
    return joint.position - JOINTS[joint.parent].position if joint.parent else joint.position


def rigid(joint: str) -> Floats:
    """Weights, one for each of JOINTS, that follow `joint` alone."""
    return np.eye(len(JOINTS))[JOINT_INDEX[joint], :]


def chain(coordinate: Floats, first: str, *handovers: tuple[str, float, float]) -> Floats:
    """Weights that pass from joint to joint; a handover is (joint, start, end) in `coordinate`."""
    weights = rigid(first)
    for joint, start, end in handovers:
        weights = mix(weights, rigid(joint), smoothstep(start, end, coordinate))
    return weights


def swap_sides(weights: Floats) -> Floats:
    def opposite(name: str) -> str:
        return name.replace("Left", "Right") if "Left" in name else name.replace("Right", "Left")

    return weights[..., [JOINT_INDEX[opposite(name)] for name in JOINTS]]
