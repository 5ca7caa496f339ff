description: A guard walks his round. A raider shows himself, takes a few blows, and slips away.
include: casts/keep.yaml

level:
  boxes:
    - {from: [-20, -0.5, -14], to: [20, 0, 14]}  # the yard
    - {from: [-13, 0, -5], to: [-5, 3, 3]}       # the hall
    - {from: [3, 0, -14], to: [3.6, 3, -2]}      # a wall, with a gate in it
    - {from: [3, 0, 2], to: [3.6, 3, 14]}
    - {from: [8, 0, 3], to: [16, 3, 6]}          # the stables
    - {from: [10, 0, -9], to: [13, 3, -6], turn: 30}  # a tower
    - {from: [8, 0, 9], to: [8.6, 3, 14]}        # a shed to hide in
    - {from: [5.6, 0, 9], to: [8, 3, 9.6]}

routes:
  round:
    points:
      - [-16, 0, -8]
      - {at: [-2, 0, -8], wait: 1s}
      - [-2, 0, 6]
      - {at: [-16, 0, 6], wait: 1s}

cast:
  guard: {archetype: guard, at: [-16, 0, -8], facing: 90, set: {route: round}}
  player:
    archetype: raider
    at: [17, 0, -11]
    script:
      - wait: 4s
      - {move_to: [6, 0, 0], pace: 0.4}
      - {move_to: [1, 0, 1], pace: 0.4}
      - wait_until: health < 75
      - move_to: [16.8, 0, 2.2]
      - move_to: [16.6, 0, 6.6]
      - move_to: [7, 0, 12.5]

run: {duration: 52s, seeds: 50}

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
