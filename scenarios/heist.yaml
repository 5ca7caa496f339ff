description: >-
  Three thieves try one manor in a night. The cat keeps to the grass, draws the sentry off with a stone and slips past the
  camera in the smoke. The poacher hides well, but leaves a scent. The oaf runs up the lit path.
include: casts/manor.yaml

level:
  boxes:
    - {from: [-22, -0.5, -16], to: [30, 0, 26]}   # the grounds
    - {from: [0, 0, -0.3], to: [14, 6, 0]}        # the north wall, with the back door
    - {from: [15.6, 0, -0.3], to: [20, 6, 0]}
    - {from: [14, 2.3, -0.3], to: [15.6, 6, 0]}
    - {from: [0, 0, 12], to: [4, 6, 12.3]}        # the south wall, with the front door and a window
    - {from: [4, 2.3, 12], to: [5.6, 6, 12.3]}
    - {from: [5.6, 0, 12], to: [8, 6, 12.3]}
    - {from: [8, 0, 12], to: [11, 0.9, 12.3]}
    - {from: [8, 2.3, 12], to: [11, 6, 12.3]}
    - {from: [11, 0, 12], to: [20, 6, 12.3]}
    - {from: [-0.3, 0, -0.3], to: [0, 6, 12.3]}
    - {from: [20, 0, -0.3], to: [20.3, 6, 12.3]}
    - {from: [12, 0, 0], to: [12.3, 3, 8]}        # between the hall and the kitchen
    - {from: [12, 0, 9.6], to: [12.3, 3, 12]}
    - {from: [12, 2.3, 8], to: [12.3, 3, 9.6]}
    - {from: [0, 3, 0], to: [17.6, 3.2, 12]}      # the upper floor, round the stairwell
    - {from: [17.6, 3, 0], to: [20, 3.2, 2.5]}
    - {from: [6, 3.2, 0], to: [6.3, 6, 0.6]}      # the vault's wall
    - {from: [6, 3.2, 2.2], to: [6.3, 6, 12]}
    - {from: [-20, 0, 14], to: [-13, 2.5, 14.4]}  # a woodshed, with a crooked way in
    - {from: [-13.4, 0, 14], to: [-13, 2.5, 21]}
    - {from: [-17.5, 0, 20.6], to: [-13, 2.5, 21]}
    - {from: [-20, 0, 14], to: [-19.6, 2.5, 24]}
  ramps:
    - {from: [18.8, 0, 9.5], to: [18.8, 3.2, 2.5], width: 2.4}
  occluders:
    - {name: window, from: [8, 0.9, 12.1], to: [11, 2.3, 12.2], material: glass}
    - {name: meadow, from: [2, 0, -15], to: [28, 1.3, -7], material: grass}
    - {name: incense, from: [6.3, 3.2, 0], to: [19, 6, 3.6], material: smoke}
    - {name: kitchen_fumes, from: [15.5, 3.2, 3.6], to: [20, 6, 10], material: smoke}
  ambient: 0.1
  lights:
    - {name: back_lamp, at: [14.8, 2.8, -0.8], radius: 11}
    - {name: porch_lamp, at: [4.8, 2.8, 12.8], radius: 14}
    - {name: chandelier, at: [6, 2.6, 6], radius: 9}
  rooms:
    - {name: hall, from: [0, 0, 0], to: [12.15, 3, 12]}
    - {name: kitchen, from: [12.15, 0, 0], to: [20, 3.1, 12]}
    - {name: gallery, from: [6.15, 3.1, 0], to: [20, 6, 12]}
    - {name: vault, from: [0, 3.1, 0], to: [6.15, 6, 12]}
  portals:
    - {name: back_door, from: [14, 0, -0.2], to: [15.6, 2.3, -0.1], shut: true}
    - {name: front_door, from: [4, 0, 12.1], to: [5.6, 2.3, 12.2], shut: true}
    - {name: kitchen_door, from: [12.1, 0, 8], to: [12.2, 2.3, 9.6], shut: true}
    - {name: vault_door, from: [6.1, 3.2, 0.6], to: [6.2, 6, 2.2], shut: true}
    - {name: stairwell, from: [17.6, 3.05, 2.5], to: [20, 3.15, 6]}

rules:
  doors: [back_door, front_door, kitchen_door, vault_door]

routes:
  hall_round: {points: [{at: [2, 0, 2], wait: 2s}, [9.5, 0, 2], {at: [9.5, 0, 9], wait: 3s, facing: 0}, [2, 0, 9]]}
  kennel_run: {points: [[-4, 0, -2], [-4, 0, 9], [-16, 0, 9], [-16, 0, -2]]}

cast:
  sentry: {archetype: watchman, at: [14.8, 0, -2], facing: 180, set: {post_view: [14.8, 0, -10]}}
  porter: {archetype: watchman, at: [3, 0, 14], set: {post_view: [4.8, 0, 22]}}
  butler: {archetype: watchman, at: [4, 0, 4], spread: 2, set: {route: hall_round}}
  dog: {archetype: dog, at: [-10, 0, -2], spread: 2, set: {route: kennel_run}}
  camera: {archetype: camera, at: [12, 3.2, 11.5], facing: 180}
  cat:
    archetype: thief
    at: [26, 0, -13]
    spread: 1
    set: {posture: crouching}
    script:
      - wait: [0s, 3s]
      - {move_to: [18.5, 0, -8.5], pace: 0.35}
      - {face: [4, 0, -6], within: 2}
      - press: throw
      - wait_until: distance(sentry, sentry.home) > 6.5
      - {move_to: [14.8, 0, 1.5], pace: 0.55}
      - {move_to: [18.8, 3.2, 1.2], pace: 0.4}
      - {move_to: [5, 3.2, 1.4], pace: 0.4}
      - {move_to: [2, 3.2, 8], pace: 0.4}
  poacher:
    archetype: thief
    at: [-21, 0, 9]
    script:
      - wait_until: dog.position.z < 0 and dog.position.x > -8
      - {move_to: [-10, 0, 10], pace: 0.8}
      - {move_to: [-11, 0, 23], pace: 0.6}
      - {move_to: [-14.5, 0, 15.5], pace: 0.6}
      - set: {posture: crouching}
  oaf:
    archetype: thief
    at: [27, 0, 23]
    spread: 2
    script:
      - wait: [1s, 4s]
      - move_to: [7, 0, 19]
      - {move_to: [9.5, 0, 14], pace: 0.4}

timeline:
  - {at: 55s, who: oaf, do: spawn}

run: {duration: 75s, seeds: 50}

expect:
  # The careful route stays unseen.
  - never_happens: sentry sees cat
  - never_happens: porter sees cat
  - never_happens: butler sees cat
  - never_happens: camera sees cat
  - never_happens: dog sees cat
  - at_end: cat.position.y > 3 and cat.position.x < 6 and cat.health == 100
  # A stone draws the sentry away, and he goes back.
  - order: [cat uses stone, sentry notices clatter, sentry starts investigate, sentry starts keep_post]
  - that: distance(sentry, sentry.home) > 7
  # The dog follows the scent round the corners of the shed.
  - order: [dog notices scent, dog starts track, dog detects poacher, dog hits poacher]
  - never: dog.target.visible and dog.target == poacher and dog.position.z < 12
  # The careless route is caught.
  - order: [porter sees oaf, porter detects oaf, porter signals shout, porter hits oaf]
  - never_happens: porter starts comb  # nobody hunts for a thief who lies at his feet
  - never_happens: sentry flip-flops
  - never_happens: porter flip-flops
  - never_happens: dog flip-flops
