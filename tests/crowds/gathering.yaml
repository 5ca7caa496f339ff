description: Fifty are sent to one point. Half are told again and again.
include: people.yaml

archetypes:
  nagged: {extends: walker, brain: {move_to: goal}}

level:
  boxes: [{from: [-25, -1, -25], to: [25, 0, 25]}]

cast:
  once: {archetype: walker, at: [-12, 0, 0], count: 25, spread: 10, set: {goal: [0, 0, 0]}}
  again: {archetype: nagged, at: [-4, 0, 12], count: 25, spread: 10, set: {goal: [0, 0, 0]}}

run: {duration: 20s, seeds: 100}

expect:
  - {happens: once emits arrived, times: 25}
  - {after: 15s, never_happens: once moves}
  - {after: 15s, never_happens: again moves}
  - {after: 1.5s, never_happens: once overlaps again}
  - at_end: "distance(once.position, [0, 0, 0]) < 6 and distance(again.position, [0, 0, 0]) < 6"
