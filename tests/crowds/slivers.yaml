description: >
  Walks that start on stairs and on the border of two tiles, and one down a long thin ledge, take no longer than the
  straight line or the line round one corner.
include: people.yaml

level:
  boxes:
    - {from: [0, -1, 0], to: [60, 0, 30]}
    - {from: [0, -1, 40], to: [60, 0, 41], turn: 0.5}
    - {from: [4, 0, 2], to: [7, 0.3, 6]}
    - {from: [4, 0, 2], to: [6.6, 0.6, 6]}
    - {from: [4, 0, 2], to: [6.2, 0.9, 6]}

archetypes:
  timed:
    body: {solid: false}
    move: {speed: 5}
    params: {goal: {type: place}}
    blackboard: {took: 99}
    brain: [{move_to: goal, within: 0}, {set: {took: time}}, idle]

cast:
  on_stairs: {archetype: timed, at: [6.5, 0.6, 4], spread: 0.3, set: {goal: [55, 0, 5]}}
  on_border: {archetype: timed, at: [12.75, 0, 12.75], spread: 0.01, set: {goal: [58, 0, 27]}}
  on_ledge: {archetype: timed, at: [2, 0, 40.74], spread: 0.5, set: {goal: [58, 0, 40.26]}}

run: {duration: 12s, seeds: 100}

expect:
  - at_end: "on_stairs.took < distance(on_stairs.home, [55, 0, 5]) / 5 + 0.1"
  - at_end: "on_border.took < distance(on_border.home, [58, 0, 27]) / 5 + 0.1"
  - at_end: "on_ledge.took < distance(on_ledge.home, [58, 0, 40.26]) / 5 + 0.1"
