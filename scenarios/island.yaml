description: >
  A pirate lands to claim a bounty, scatters the wildlife, beats the captain and his guards, and lingers until more
  skeletons come. His mate idles in the water and draws a shark. The islet that nobody visits stays empty.
include: casts/directors.yaml

population:
  each_player: shark_summoner

archetypes:
  bounty_hunter:
    extends: pirate
    params: {might: 1.5}
    facts: {health: 400}
    senses: [sight: {shape: cylinder, far: 30, sees: neutral, only: skeleton, through_walls: true}]

subtrees:
  fight_skeletons:
    repeat: forever
    try_each:
      - utility:
          options:
            - for_each: {foe: known}
              if: foe.visible
              score: 100 - foe.distance
              while: foe.visible
              do: [{pursue: foe, within: 1.5, lead: 0}, {face: foe, within: 30}, {press: slash}, {wait: 0.6s}]
      - wait: 0.5s

level:
  water: 0
  boxes:
    - {from: [-3, 1, 4], to: [5, 5, 7], turn: 20}
    - {from: [8, 1, -9], to: [12, 4, -4]}
  height_fields:
    - origin: [-54, 0, -36]
      spacing: 6
      heights:
        - [-12, -12, -12, -12, -10,  -8,  -7,  -5,  -5,  -4,  -5,  -5,  -7,  -8, -10, -12, -12, -12, -12]
        - [-12, -12, -12, -10,  -8,  -6,  -4,  -2,  -1,  -1,  -1,  -2,  -4,  -6,  -8, -10, -12, -12, -12]
        - [-12, -12, -11,  -8,  -6,  -3,  -1,   1,   1,   1,   1,   1,  -1,  -3,  -6,  -8, -11, -12, -12]
        - [-12, -12, -10,  -7,  -4,  -1,   1,   1,   1,   1,   1,   1,   1,  -1,  -4,  -7, -10, -12, -12]
        - [-12, -12,  -9,  -5,  -2,   1,   1,   1,   1,   1,   1,   1,   1,   1,  -2,  -5,  -9, -12, -12]
        - [-12, -11,  -8,  -5,  -1,   1,   1,   1,   1,   1,   1,   1,   1,   1,  -1,  -5,  -8, -11, -12]
        - [-12, -11,  -8,  -4,  -1,   1,   1,   1,   1,   1,   1,   1,   1,   1,  -1,  -4,  -8,  -9, -10]
        - [-12, -11,  -8,  -5,  -1,   1,   1,   1,   1,   1,   1,   1,   1,   1,  -1,  -5,  -5,  -5,  -7]
        - [-12, -12,  -9,  -5,  -2,   1,   1,   1,   1,   1,   1,   1,   1,   1,  -2,  -2,  -2,  -2,  -4]
        - [-12, -12, -10,  -7,  -4,  -1,   1,   1,   1,   1,   1,   1,   1,  -1,  -2,   0,   1,   0,  -2]
        - [-12, -12, -11,  -8,  -6,  -3,  -1,   1,   1,   1,   1,   1,  -1,  -3,  -2,   1,   1,   1,  -2]
        - [-12, -12, -12, -10,  -8,  -6,  -4,  -2,  -1,  -1,  -1,  -2,  -4,  -5,  -2,   0,   1,   0,  -2]
        - [-12, -12, -12, -12, -10,  -8,  -7,  -5,  -5,  -4,  -5,  -5,  -7,  -7,  -4,  -2,  -2,  -2,  -4]

cast:
  pigs: {archetype: pig, at: [-13, 1, -9], count: 2, spread: 3}
  chickens: {archetype: chicken, at: [-8, 1, -5], count: 3, spread: 2}
  snake: {archetype: snake, at: [-4, 1, -3], set: {roams: 0.3}}
  player:
    archetype: bounty_hunter
    at: [-17, 1, -14]
    facing: 50
    set: {renown: 30}
    script: [{move_to: [-5, 1, -3.5], pace: 0.7}, {wait: 1s}, {move_to: [3, 1, 0]}, fight_skeletons]
  mate: {archetype: swimmer, at: [-40, -0.6, -10], set: {health: 200}, script: [{move_to: [-43, -0.6, -16]}]}
  bounty: {archetype: bounty_quest, set: {island: [0, 1, 0], island_radius: 20, foe: mossy_skeleton}}
  haunting: {archetype: island_haunting, set: {island: [0, 1, 0], island_radius: 20, linger: 6, lull: 0.6}}
  far_haunting: {archetype: island_haunting, set: {island: [42, 1, 24], island_radius: 8, linger: 4}}

run: {duration: 50s, rate: 20, seeds: 5, extras: 24}

expect:
  - order: [mossy_skeleton appears, bounty emits quest_begun, player hits mossy_skeleton, bounty emits quest_done]
  - {happens: mossy_skeleton appears, times: 3}
  - {happens: mossy_skeleton dies, times: 3}
  - happens: mossy_skeleton hits player
  - order: [bounty emits quest_begun, skeleton appears]
  - always: far_haunting.spawned == 0
  - happens: pigs starts critter_bolt
  - happens: chickens starts critter_bolt
  - happens: snake hits player
  - {within: 15s, never_happens: shark appears}
  - order: [shark appears, shark starts shark_circle, shark starts shark_attack, shark hits mate]
  - at_end: player.exists and mate.exists
  - never_happens: shark beaches
  - never_happens: shark scrapes
  - never_happens: shark jitters
  - never_happens: shark flip-flops
  - never_happens: mossy_skeleton jitters
  - never_happens: mossy_skeleton flip-flops
  - never_happens: skeleton jitters
  - never_happens: skeleton flip-flops
  - never_happens: pigs jitters
  - never_happens: pigs flip-flops
  - never_happens: chickens jitters
  - never_happens: chickens flip-flops
