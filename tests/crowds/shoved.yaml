description: The game shoves one body off the mesh, teleports one behind a wall, drops one into the void, and bars a door with another.
include: people.yaml

level:
  boxes:
    - {from: [0, -1, 0], to: [30, 0, 20]}
    - {from: [10, 0, 4], to: [10.4, 2.5, 20]}
    - {from: [0, -1, 30], to: [20, 0, 31.2]}

archetypes:
  once: {extends: walker, brain: [{optional: true, do: [{move_to: goal}, {emit: arrived}]}, idle]}
  hasty: {extends: once, move: {patience: 4}}
  statue: {body: {}}

cast:
  shoved: {archetype: once, at: [3, 0, 2], spread: 1, set: {goal: [27, 0, 2]}}
  moved: {archetype: once, at: [14, 0, 12], spread: 2, set: {goal: [27, 0, 16]}}
  lost: {archetype: once, at: [14, 0, 6], spread: 1, set: {goal: [27, 0, 8]}}
  barred: {archetype: hasty, at: [2, 0, 30.6], spread: 1, set: {goal: [18, 0, 30.6]}}
  statue: {archetype: statue, at: [10, 0, 30.6]}

timeline:
  - {at: 1s, who: shoved, teleport: [6, 0, -2]}
  - {at: 1s, who: moved, teleport: [6, 0, 16]}
  - {at: 1s, who: lost, teleport: [15, 0, -30]}

run: {duration: 15s, seeds: 100}

expect:
  - happens: shoved emits arrived
  - happens: moved emits arrived
  - {within: 1.2s, happens: lost cannot move_to}
  - happens: barred cannot move_to
  - never_happens: barred overlaps statue
