description: First contact in a dungeon. The guard climbs the winding stairs, and the raider escapes to the round hall.
include: ../../../scenarios/casts/keep.yaml

level: {file: ../../../../shared/data/levels/dungeon.obj, unreachable: [[11.7, 15, -80.2]]}

routes:
  stairs:
    mode: back_and_forth
    points:
      - {at: [-12, 0.6, -3.6], wait: 1s}
      - [-19.2, 5.1, -8.5]
      - {at: [-9, 10.1, -20], wait: 2s, facing: 90}

cast:
  guard: {archetype: guard, at: [-12, 0.6, -3.6], facing: -120, set: {route: stairs}}
  player:
    archetype: raider
    at: [25, 10.1, 0]
    script:
      - {move_to: [0, 10.1, -16], pace: 0.3}
      - wait_until: health < 75
      - move_to: [1, 10.1, -5]
      - move_to: [7, 10.1, 0]
      - move_to: [47, 10.2, 0]

run: {duration: 60s, seeds: 20}

expect:
  - order:
      - guard starts patrol
      - guard sees player
      - guard starts chase
      - guard starts attack
      - guard hits player
      - guard loses player
      - guard starts search
      - guard forgets player
      - guard starts return
      - guard starts patrol
  - {happens: guard sees player, times: 1}
  - {within: 20s, that: player.health < 100}
  - always: player.exists
  - never: guard.doing(attack) and distance(guard, player) > 4
  - never_happens: guard flip-flops
  - at_end: guard.doing(patrol)
