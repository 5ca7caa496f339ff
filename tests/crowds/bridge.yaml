description: Two meet head on, one on a low bridge and one beneath it, and two more stand one above the other.
include: people.yaml

level:
  boxes:
    - {from: [-12, -1, -6], to: [12, 0, 6]}
    - {from: [-12, 1.9, -2], to: [12, 2, 2]}

cast:
  above: {archetype: walker, at: [-10, 2, 0], set: {goal: [10, 2, 0]}}
  below: {archetype: walker, at: [10, 0, 0], set: {goal: [-10, 0, 0]}}
  upstairs: {archetype: idler, at: [0, 2, 1.3], spread: 0.2}
  downstairs: {archetype: idler, at: [0, 0, 1.3], spread: 0.2}

run: {duration: 7s, seeds: 100}

expect:
  - always: abs(above.position.z) < 0.001 and abs(below.position.z) < 0.001
  - happens: above emits arrived
  - happens: below emits arrived
  - never_happens: upstairs moves
  - never_happens: downstairs moves
