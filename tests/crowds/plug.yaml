description: Idlers plug a door and a passage. They step aside, or are ushered out of the far end.
include: people.yaml

level:
  boxes:
    - {from: [-15, -1, -8], to: [15, 0, 8]}
    - {from: [-6.2, 0, -8], to: [-5.8, 2.5, -0.6]}
    - {from: [-6.2, 0, 0.6], to: [-5.8, 2.5, 8]}
    - {from: [2, 0, -8], to: [8, 2.5, -0.6]}
    - {from: [2, 0, 0.6], to: [8, 2.5, 8]}

cast:
  porter: {archetype: idler, at: [-6, 0, 0]}
  gossips: {archetype: idler, at: [-6.5, 0, 0], count: 8, spread: 2}
  loafers: {archetype: idler, at: [5, 0, 0], count: 3, spread: 2.5}
  runner: {archetype: walker, at: [-13, 0, 0], spread: 1, set: {goal: [13, 0, 0]}}

run: {duration: 20s, seeds: 100}

expect:
  - {within: 16s, happens: runner emits arrived}
  - never_happens: runner overlaps gossips
  - never_happens: runner overlaps loafers
  - never_happens: runner overlaps porter
  - {after: 18s, never_happens: gossips moves}
  - {after: 18s, never_happens: loafers moves}
