description: Two follow walls, one on each hand, and each meets a player who leaves no room by the wall.
include: people.yaml

level:
  boxes:
    - {from: [-20, -1, -20], to: [20, 0, 20]}
    - {from: [-6, 0, -2], to: [6, 3, 2]}

cast:
  south: {archetype: walker, at: [3, 0, 2.9], spread: 0.5, set: {goal: [-7, 0, 0]}}
  north: {archetype: walker, at: [3, 0, -2.9], spread: 0.5, set: {goal: [-7, 0, -1]}}
  player: {archetype: idler, at: [0, 0, 2.9], spread: 0.5, script: idle}
  other: {archetype: idler, at: [0, 0, -2.9], spread: 0.5, script: idle}

run: {duration: 7s, seeds: 100}

expect:
  - happens: south emits arrived
  - happens: north emits arrived
  - never_happens: south overlaps player
  - never_happens: north overlaps other
  - never_happens: south jitters
  - never_happens: north jitters
