description: Two groups meet in a corridor that is one body wide and has a bend, and two more at a door.
include: people.yaml

level:
  boxes:
    - {from: [-20, -1, -10], to: [20, 0, 32]}
    - {from: [-20, 0, 10], to: [20, 2.5, 11]}
    # The corridor runs east, jogs north and runs east again.
    - {from: [-6, 0, -10], to: [0.6, 2.5, -1.6]}
    - {from: [0.6, 0, -10], to: [6, 2.5, 0.4]}
    - {from: [-6, 0, -0.4], to: [-0.6, 2.5, 10]}
    - {from: [-0.6, 0, 1.6], to: [6, 2.5, 10]}
    # The door.
    - {from: [-0.2, 0, 11], to: [0.2, 2.5, 20.4]}
    - {from: [-0.2, 0, 21.6], to: [0.2, 2.5, 32]}

archetypes:
  passer: {extends: walker, brain: [{move_to: "[-self.home.x, 0, self.home.z]"}, {emit: arrived}, idle]}

cast:
  eastward: {archetype: passer, at: [-12, 0, 0], count: 6, spread: 3}
  westward: {archetype: passer, at: [12, 0, 0], count: 6, spread: 3}
  entering: {archetype: passer, at: [-8, 0, 21], count: 15, spread: 4}
  leaving: {archetype: passer, at: [8, 0, 21], count: 15, spread: 4}

run: {duration: 50s, seeds: 100}

expect:
  - {happens: eastward emits arrived, times: 6}
  - {happens: westward emits arrived, times: 6}
  - {happens: entering emits arrived, times: 15}
  - {happens: leaving emits arrived, times: 15}
  - never_happens: eastward cannot move_to
  - never_happens: entering cannot move_to
  - never_happens: eastward overlaps westward
  - never_happens: entering overlaps leaving
  - {after: 1.5s, never_happens: entering overlaps entering}
