description: Dense crowds pass each other on a ledge that narrows. No input would take a body over the edge.
include: people.yaml

level:
  boxes:
    - {from: [-22, -9, -6], to: [-6, 0, 6]}
    - {from: [6, -9, -6], to: [22, 0, 6]}
    - {from: [-8, -9, -1.8], to: [8, 0, 1.8], turn: 15}

cast:
  many: {archetype: mirrored, at: [-14, 0, 0], count: 40, spread: 5}
  few: {archetype: mirrored, at: [14, 0, 0], count: 15, spread: 5}

run: {duration: 60s, seeds: 100}

expect:
  - {happens: many emits arrived, times: 40}
  - {happens: few emits arrived, times: 15}
  - never_happens: many strays
  - never_happens: few strays
  - never_happens: many overlaps few
