description: A transport calls at two fields for the gatherers' loads, and its escort turns on a raider who waits by the way.
include: casts/machines.yaml

level:
  boxes:
    - {from: [-45, -1, -25], to: [45, 0, 35]}
    - {from: [-4, 0, -12], to: [4, 3, -2]}
  objects:
    - {kind: machine_field, at: [-20, 0, 0]}
    - {kind: machine_field, at: [22, 0, 0]}

archetypes:
  raider: {extends: wanderer, facts: {health: 300}}

cast:
  convoy: {archetype: convoy, at: [-36, 0, 8], set: {stay: 7}}
  hauler: {archetype: drayhorse, at: [-36, 0, 8], facing: 90, group: convoy}
  west: {archetype: cropper, at: [-20, 0, 0], count: 2, spread: 3}
  east: {archetype: tiller, at: [22, 0, 0], count: 2, spread: 3}
  raider: {archetype: raider, at: [12, 0, 32], facing: 180, script: [{wait: 36s}, {move_to: [12, 0, 14]}]}

run: {duration: 48s, seeds: 50}
expect:
  - order: [convoy starts travel, convoy starts collect, west hits hauler, convoy starts travel, east hits hauler]
  - {after: 3s, within: 36s, always: convoy.holders(escort) == 3 and convoy.spread < 16}
  - {after: 36s, happens: convoy starts alarm}
  - at_end: hauler.machine_load >= 4 and raider.health < 300
  - never_happens: hauler hits raider
  - never_happens: hauler jitters
  - never_happens: picket jitters
  - never_happens: lancer jitters
  - never_happens: hauler flip-flops
  - never_happens: picket flip-flops
  - never_happens: lancer flip-flops
