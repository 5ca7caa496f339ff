description: A chaser starts its move afresh at every tick, after a quarry that paces right under its ledge.
include: people.yaml

level:
  boxes:
    - {from: [-15, -1, -10], to: [15, 0, 10]}
    - {from: [-15, 2.6, 0], to: [5, 3, 10]}
  ramps: [{from: [13, 0, 8], to: [5, 3, 8], width: 3}]

archetypes:
  chaser:
    omniscient: true
    move: {speed: 4}
    brain:
      first_of:
        - {if: "distance(self.position, quarry.position) < 1.5", do: [{emit: arrived}, idle]}
        - {timeout: 0.02s, move_to: quarry.position}
  pacer: {move: {speed: 1}, brain: {wander: [-10, 0, 2], radius: 3}}

cast:
  chaser: {archetype: chaser, at: [-10, 3, 2], spread: 1.5}
  quarry: {archetype: pacer, at: [-10, 0, 2], spread: 2}

run: {duration: 16s, seeds: 100}

expect:
  - {within: 14s, happens: chaser emits arrived}
  - always: "time < 0.1 or chaser.position.y < 0.5 or chaser.speed > 1"
  - never_happens: chaser jitters
