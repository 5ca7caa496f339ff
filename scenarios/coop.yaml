description: Four players raid a yard. Thugs keep to the greatest threat, leave one who is downed, and never learn of one who hides.
include: casts/companions.yaml

level:
  boxes:
    - {from: [-25, -1, -20], to: [25, 0, 20]}
    - {from: [-14, 0, -8], to: [-6, 3, -7]}
    - {from: [-7, 0, -14], to: [-6, 3, -8]}

archetypes:
  tough_thug: {extends: thug, facts: {health: 1000}}

cast:
  thugs: {archetype: tough_thug, at: [0, 0, 8], facing: 180, count: 3, spread: 2}
  runner:
    archetype: ranger
    at: [0, 0, -17]
    script: [{move_to: [0, 0, -4]}, {wait_until: time > 7}, {circle: [0, 0, 0], radius: 5}]
  gunner:
    archetype: ranger
    at: [20, 0, -18]
    script:
      - {wait: 4s}
      - {move_to: [7, 0, 1]}
      - {with: {look_at: thugs}, until: self.health <= 20, hold: trigger}
  lurker: {archetype: ranger, at: [-9, 0, -10]}
  latecomer:
    archetype: ranger
    at: [22, 0, 18]
    script: [{move_to: gunner, within: 1.2}, {press: aid}, {wait: 2s}]

timeline:
  - {at: 24s, who: latecomer, do: spawn}

run: {duration: 34s, seeds: 50}
expect:
  - {after: 5s, within: 5.5s, always: thugs.target == runner}
  - {after: 7s, that: thugs.target == gunner}
  - order: [thugs detects runner, gunner hits thugs, thugs hits gunner]
  - {within: 24s, that: gunner.health <= 20 and thugs.target == runner}
  - order: [latecomer hits gunner]
  - never_happens: thugs sees lurker
  - never: thugs.target == lurker
  - never_happens: thugs jitters
  - never_happens: thugs flip-flops
