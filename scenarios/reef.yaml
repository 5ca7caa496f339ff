description: >
  Sharks hunt a diver who flees into the shallows of a bay, while the tide falls and a cutter sails by with a lookout
  on its deck. One shark starts in the bay with business outside it, and the others start behind the island.

factions:
  reef: {hostile: divers}
  divers: {}

archetypes:
  shark:
    faction: reef
    body: {radius: 0.7, height: 0.9}
    move: {medium: water, speed: 7, min_speed: 1.5, turning_circle: 12}
    omniscient: true # it knows where the diver is, so that every seed is a chase
    params: {hungry: true}
    brain:
      first_of:
        - name: hunt
          while: hungry
          do:
            - first_of: [{pursue: {who: diver, within: 1.5}}, succeed]
            - {circle: {around: diver.position, radius: 7, pace: 0.6, depth: 1.5}, timeout: 4s, optional: true}
        - name: roam
          do: [{move_to: [-52, -8, 0]}, {wander: {radius: 25, pace: 0.6}}]
  diver:
    faction: divers
    body: {radius: 0.3, height: 0.4}
    move: {medium: water, speed: 1.6, min_speed: 0}
  cutter:
    body: {radius: 3, height: 6}
    move: {medium: surface, speed: 5, draught: 1.5, turning_circle: 20}
    brain: {patrol: coast}
  lookout:
    move: {speed: 1}
    brain: {patrol: deck}

routes:
  coast: {points: [[-20, 0, -44], [-24, 0, 6], [-52, 0, 44], [-58, 0, -40]]}
  deck: {mode: back_and_forth, points: [[0, 1, -2], [0, 1, 2]]}

meshes:
  planks: {walkable: true, boxes: [{from: [-1.5, 0, -2.8], to: [1.5, 1, 2.8]}]}

level:
  water: 0
  decks: [{frame: 1, mesh: planks}]
  height_fields:
    - origin: [-64, 0, -56]
      spacing: 8
      heights:
        - [-12, -12, -12, -12, -12, -12, -12, -12, -12, -12, -12, -12, -12, -12, -12, -12, -12]
        - [-12, -12, -12, -12, -12, -12, -12, -12, -12, -12, -12, -12, -12, -12, -12, -12, -12]
        - [-12, -12, -11, -10, -10, -11, -12, -12, -12, -12, -12, -12, -12, -12, -12, -12, -12]
        - [-12, -12, -10,  -6,  -6, -10, -12, -12, -11,  -9,  -8,  -9, -11, -12, -12, -12, -12]
        - [-12, -11,  -8,  -3,  -3,  -8, -11, -10,  -3,   3,   4,   3,  -3, -10, -12, -12, -12]
        - [-12, -12, -10,  -6,  -6, -10, -10,  -3,   5,   3,   1,   1,   2,  -9, -12, -12, -12]
        - [-12, -12, -11, -10, -10, -11,  -9,   3,   3,  -3,  -4,  -5,  -8, -12, -12, -12, -12]
        - [-12, -12, -12, -12, -12, -12,  -8,   4,   1,  -4,  -5,  -7,  -9, -12, -12, -12, -12]
        - [-12, -12, -11, -10, -11, -12,  -9,   3,   3,  -3,  -4,  -5,  -8, -12, -12, -12, -12]
        - [-12, -11,  -7,  -3,  -7, -11, -11,  -3,   5,   3,   1,   1,   2,  -9, -12, -12, -12]
        - [-12, -10,  -3,   4,  -3, -10, -12, -10,  -3,   3,   4,   3,  -3, -10, -12, -12, -12]
        - [-12, -11,  -7,  -3,  -7, -11, -12, -12, -11,  -9,  -8,  -9, -11, -12, -12, -12, -12]
        - [-12, -12, -11, -10, -11, -12, -12, -12, -12, -12, -12, -12, -12, -12, -12, -12, -12]
        - [-12, -12, -12, -12, -12, -12, -12, -12, -12, -12, -12, -12, -12, -12, -12, -12, -12]
        - [-12, -12, -12, -12, -12, -12, -12, -12, -12, -12, -12, -12, -12, -12, -12, -12, -12]

cast:
  sharks: {archetype: shark, at: [-24, -5, 0], facing: 90, count: 3, spread: 12}
  leaver: {archetype: shark, at: [10, -2.5, 0], facing: 270, spread: 3, set: {hungry: false}}
  diver: {archetype: diver, at: [30, -1, 0], facing: 270, script: [{move_to: {to: [-2, 0, 4], partial: true}}]}
  cutter: {archetype: cutter, at: [-20, 0, -44]}
  lookout: {archetype: lookout, frame: 1, at: [0, 1, 0]}

rules:
  tide: {from: 0, to: -0.8, period: 60s}
  frames: {cutter: 1}

run: {duration: 36s, rate: 20, seeds: 5}

expect:
  - never_happens: sharks beaches
  - never_happens: sharks stops
  - never_happens: sharks scrapes
  - never_happens: sharks jitters
  - never_happens: leaver beaches
  - never_happens: leaver stops
  - never_happens: leaver scrapes
  - never_happens: leaver jitters
  - never_happens: cutter beaches
  - never_happens: cutter scrapes
  - that: distance(sharks.position, diver.position) < 8
  - that: distance(leaver.position, [-52, -8, 0]) < 4
  - always: distance(lookout.position, cutter.position) < 3
