description: Fast bodies take a hairpin and stop, at only eight steps a second.
include: people.yaml

level:
  boxes:
    - {from: [0, -1, -6], to: [40, 0, 6]}
    - {from: [0, 0, -0.1], to: [30, 2.5, 0.1]}

archetypes:
  nimble: {extends: walker, move: {speed: 15}, body: {solid: false}, params: {goal: [4, 0, 3]}}
  heavy: {extends: nimble, move: {acceleration: 12}}
  steed: {extends: heavy, move: {strafes: false, turn_rate: 120}}

cast:
  nimble: {archetype: nimble, at: [4, 0, -3], spread: 2}
  heavy: {archetype: heavy, at: [4, 0, -3], spread: 2}
  steed: {archetype: steed, at: [4, 0, -3], spread: 2, facing: 270}

run: {duration: 14s, rate: 8, seeds: 100}

expect:
  - {within: 4.5s, happens: nimble emits arrived}
  - {within: 8s, happens: heavy emits arrived}
  - {within: 12s, happens: steed emits arrived}
  - always: nimble.position.x < 31.5 and heavy.position.x < 31.5 and steed.position.x < 31.5
  - always: nimble.position.z < 0 or nimble.position.x > 3.7
  - always: heavy.position.z < 0 or heavy.position.x > 3.7
  - always: steed.position.z < 0 or steed.position.x > 3.7
  - at_end: nimble.speed + heavy.speed + steed.speed == 0
  - never_happens: nimble jitters
  - never_happens: heavy jitters
  - never_happens: steed jitters
  - never_happens: nimble strays
  - never_happens: heavy strays
  - never_happens: steed strays
