description: Herds all over a plain, and eight players who cross it. The file that includes this one gives the region.
include: ../casts/machines.yaml

level:
  navmesh: plain.obj
  boxes: [{from: [-2000, -1, -2000], to: [2000, 0, 2000]}]

archetypes:
  rambler:
    extends: wanderer
    facts: {health: 1000000}
    body: {solid: false}
    move: {speed: 8}
    viewer: {view_range: 50}

population:
  root: machine_network
  cap: 110000
  full_within: 35
  reduced_within: 80
  abstract_within: 160
  most_bodies: 1500
  budget: 256

cast:
  network: {archetype: machine_network}
  player1: {archetype: rambler, at: [-400, 0, -400], script: {circle: [0, 0, 0], radius: 566}}
  player2: {archetype: rambler, at: [0, 0, -400], script: {circle: [0, 0, 0], radius: 400}}
  player3: {archetype: rambler, at: [400, 0, -400], script: {circle: [0, 0, 0], radius: 566}}
  player4: {archetype: rambler, at: [400, 0, 0], script: {circle: [0, 0, 0], radius: 400}}
  player5: {archetype: rambler, at: [400, 0, 400], script: {circle: [0, 0, 0], radius: 566}}
  player6: {archetype: rambler, at: [0, 0, 400], script: {circle: [0, 0, 0], radius: 400}}
  player7: {archetype: rambler, at: [-400, 0, 400], script: {circle: [0, 0, 0], radius: 566}}
  player8: {archetype: rambler, at: [-400, 0, 0], script: {circle: [0, 0, 0], radius: 400}}
