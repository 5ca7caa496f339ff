description: A herd grazes inside its guards' rounds, until a hunter comes through the tall grass and it splits to flee and fight.
include: casts/machines.yaml

rules:
  abilities:
    arrow: {button: strike, reach: 40, arc: 60, hit: {health: -20}, wound: blow, recover: 1s}

level:
  boxes:
    - {from: [-50, -1, -40], to: [50, 0, 40]}
    - {from: [-22, 0, 20], to: [-14, 3, 26]}
  areas:
    - {kind: tall_grass, from: [15, -1, -8], to: [30, 1, 8]}
    - {kind: tall_grass, at: [-4, 0, -17], radius: 5}
  objects:
    - {kind: machine_field, at: [0, 0, 0]}
    - {kind: machine_field, at: [-30, 0, -25]}

archetypes:
  hunter: {extends: wanderer, facts: {health: 300}}

cast:
  herd: {archetype: herd, at: [-4, 0, 2]}
  hunter:
    archetype: hunter
    at: [45, 0, 0]
    facing: 270
    script:
      - wait: 12s
      - {move_to: [26, 0, 0]}
      - {face: [0, 0, 0]}
      - {press: strike}

run: {duration: 35s, seeds: 50}
expect:
  - {after: 1s, within: 12s, always: "herd.holders(gather) == 4 and herd.holders(patrol) == 2 and not herd.target.exists"}
  - {after: 1s, always: "distance(herd.pasture, [0, 0, 0]) < 1"}
  - {within: 12s, happens: cropper uses machine_dig}
  - order: [herd starts graze, herd starts alarm, cropper joins machine_stampede, cropper obeys machine_flee]
  - order: [mauler joins machine_war_band, mauler obeys machine_fight, mauler starts wait_turn]
  - at_end: hunter.health < 300 and hunter.health > 240 and herd.spread > 15
  - never_happens: cropper hits hunter
  - never_happens: cropper jitters
  - never_happens: picket jitters
  - never_happens: mauler jitters
  - never_happens: cropper flip-flops
  - never_happens: picket flip-flops
  - never_happens: mauler flip-flops
