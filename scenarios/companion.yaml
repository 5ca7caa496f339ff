description: A companion follows through a doorway, sneaks past a thug, keeps out of the way, helps her leader up and catches up unseen.
include: casts/companions.yaml

level:
  boxes:
    - {from: [-10, -1, -12], to: [50, 0, 12]}
    - {from: [4, 0, -12], to: [5, 3, -0.7]}
    - {from: [4, 0, 0.7], to: [5, 3, 12]}
    - {from: [5, 0, 2], to: [10, 3, 2.6]}
    - {from: [10, 0, 2], to: [19, 1.3, 2.6]}
    - {from: [19, 0, 2], to: [19.6, 3, 12]}
    - {from: [60, -1, -6], to: [80, 0, 6]}
  unreachable: [[70, 0, 0]]

cast:
  player:
    archetype: ranger
    at: [-6, 0, 0]
    facing: 90
    script:
      - {name: go_in, move_to: [8, 0, 0], pace: 0.7}
      - {name: turn_back, move_to: [0, 0, 0], pace: 0.7}
      - {move_to: [8, 0, 0], pace: 0.7}
      - {name: sneak, with: {hold: duck}, move_to: [26, 0, -1], pace: 0.4}
      - {wait_until: time > 26.5}
      - {name: aim, face: ally, within: 3}
      - {wait_until: time > 38}
      - {name: go_on, move_to: [45, 0, 0]}
      - {wait_until: time > 45}
      - {face: [90, 0, 0]}
  ally: {archetype: companion, at: [-8, 0, 0], spread: 2, facing: 90}
  watchman: {archetype: thug, at: [15, 0, 11], facing: 180}
  passer_by: {archetype: thug, at: [36, 0, 8], facing: 150}

timeline:
  - {at: 27s, who: player, set: {aiming: true}}
  - {at: 30s, who: player, set: {aiming: false, health: 10}}
  - {at: 44s, who: player, teleport: [72, 0, 0]}
  - {at: 44.1s, who: passer_by, do: spawn}
  - {at: 47s, who: ally, set: {in_frame: false}}

run: {duration: 50s, seeds: 50}
expect:
  - {after: 1s, within: 43s, always: "distance(ally, player) < 9"}
  - that: player.doing(turn_back) and ally.yielding
  - order: [player starts turn_back, player starts sneak, ally starts mirror, player starts aim]
  - that: ally.posture == ducked
  - never_happens: watchman sees ally
  - happens: passer_by sees ally
  - never_happens: passer_by detects ally
  - {after: 28.5s, within: 30s, always: "angle(player.forward, direction(player, ally)) > 25"}
  - order: [ally starts clear_line_of_fire, ally starts revive, ally hits player]
  - {after: 36s, always: player.health == 60}
  - {within: 47s, never_happens: ally asks catch_up}
  - at_end: distance(ally, player) < 5 and ally.position.x < player.position.x
  - never_happens: ally jitters
  - never_happens: ally flip-flops
