description: Two swap places on an exact axis, and 32 across an exact circle. The seed sets the pair's speeds.
include: people.yaml

archetypes:
  swapper:
    blackboard: {haste: 3}
    move: {speed: haste}
    brain:
      - {set: {haste: 1 + 4 * random()}}
      - move_to: "[-self.home.x, 0, self.home.z]"
      - emit: arrived
      - idle

cast:
  west: {archetype: swapper, at: [-5, 0, 30]}
  east: {archetype: swapper, at: [5, 0, 30]}
  c0: {archetype: mirrored, at: [10, 0, 0]}
  c1: {archetype: mirrored, at: [9.8079, 0, 1.9509]}
  c2: {archetype: mirrored, at: [9.2388, 0, 3.8268]}
  c3: {archetype: mirrored, at: [8.3147, 0, 5.5557]}
  c4: {archetype: mirrored, at: [7.0711, 0, 7.0711]}
  c5: {archetype: mirrored, at: [5.5557, 0, 8.3147]}
  c6: {archetype: mirrored, at: [3.8268, 0, 9.2388]}
  c7: {archetype: mirrored, at: [1.9509, 0, 9.8079]}
  c8: {archetype: mirrored, at: [0, 0, 10]}
  c9: {archetype: mirrored, at: [-1.9509, 0, 9.8079]}
  c10: {archetype: mirrored, at: [-3.8268, 0, 9.2388]}
  c11: {archetype: mirrored, at: [-5.5557, 0, 8.3147]}
  c12: {archetype: mirrored, at: [-7.0711, 0, 7.0711]}
  c13: {archetype: mirrored, at: [-8.3147, 0, 5.5557]}
  c14: {archetype: mirrored, at: [-9.2388, 0, 3.8268]}
  c15: {archetype: mirrored, at: [-9.8079, 0, 1.9509]}
  c16: {archetype: mirrored, at: [-10, 0, 0]}
  c17: {archetype: mirrored, at: [-9.8079, 0, -1.9509]}
  c18: {archetype: mirrored, at: [-9.2388, 0, -3.8268]}
  c19: {archetype: mirrored, at: [-8.3147, 0, -5.5557]}
  c20: {archetype: mirrored, at: [-7.0711, 0, -7.0711]}
  c21: {archetype: mirrored, at: [-5.5557, 0, -8.3147]}
  c22: {archetype: mirrored, at: [-3.8268, 0, -9.2388]}
  c23: {archetype: mirrored, at: [-1.9509, 0, -9.8079]}
  c24: {archetype: mirrored, at: [0, 0, -10]}
  c25: {archetype: mirrored, at: [1.9509, 0, -9.8079]}
  c26: {archetype: mirrored, at: [3.8268, 0, -9.2388]}
  c27: {archetype: mirrored, at: [5.5557, 0, -8.3147]}
  c28: {archetype: mirrored, at: [7.0711, 0, -7.0711]}
  c29: {archetype: mirrored, at: [8.3147, 0, -5.5557]}
  c30: {archetype: mirrored, at: [9.2388, 0, -3.8268]}
  c31: {archetype: mirrored, at: [9.8079, 0, -1.9509]}

run: {duration: 20s, seeds: 100}

expect:
  - happens: west emits arrived
  - happens: east emits arrived
  - never_happens: west overlaps east
  - never_happens: west jitters
  - happens: c0 emits arrived
  - happens: c1 emits arrived
  - happens: c2 emits arrived
  - happens: c3 emits arrived
  - happens: c4 emits arrived
  - happens: c5 emits arrived
  - happens: c6 emits arrived
  - happens: c7 emits arrived
  - happens: c8 emits arrived
  - happens: c9 emits arrived
  - happens: c10 emits arrived
  - happens: c11 emits arrived
  - happens: c12 emits arrived
  - happens: c13 emits arrived
  - happens: c14 emits arrived
  - happens: c15 emits arrived
  - happens: c16 emits arrived
  - happens: c17 emits arrived
  - happens: c18 emits arrived
  - happens: c19 emits arrived
  - happens: c20 emits arrived
  - happens: c21 emits arrived
  - happens: c22 emits arrived
  - happens: c23 emits arrived
  - happens: c24 emits arrived
  - happens: c25 emits arrived
  - happens: c26 emits arrived
  - happens: c27 emits arrived
  - happens: c28 emits arrived
  - happens: c29 emits arrived
  - happens: c30 emits arrived
  - happens: c31 emits arrived
  - never_happens: c0 overlaps c1
  - never_happens: c0 overlaps c16
