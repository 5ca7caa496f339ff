description: First contact in an arena. The raider comes up a ramp, and escapes down it and round a corner.
include: ../../../scenarios/casts/keep.yaml

level: {file: ../../../../shared/data/levels/deathmatch.glb}

routes:
  round:
    mode: back_and_forth
    points:
      - {at: [-10, -2.6, 11.5], wait: 1s}
      - [5, -2.6, 11.5]
      - {at: [5, -2.6, 30], wait: 1s}

cast:
  guard: {archetype: guard, at: [-10, -2.6, 11.5], facing: 90, set: {route: round}}
  player:
    archetype: raider
    at: [34.68, -7.21, 36.68]
    script:
      - wait: 3s
      - {move_to: [4, -2.6, 34], pace: 0.4}
      - wait_until: health < 75
      - move_to: [28, -7.2, 34]
      - move_to: [28, -7.2, 0]

run: {duration: 65s, seeds: 20}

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
