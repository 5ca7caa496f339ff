description: An intruder breaks into a depot and holds out behind its low walls against a squad of five.
include: casts/squad.yaml

archetypes:
  sharpshooter:
    extends: soldier
    params: {aggression: 0.2, keep_off: 22, engage_at: 40, shots: 1, marksmanship: 1.6}

level:
  boxes:
    - {from: [-22, -0.5, -15], to: [22, 0, 15]}           # the yard
    - {from: [-15, 0, -3], to: [-14.4, 1.1, 3]}           # the intruder's two walls
    - {from: [-10, 0, -11], to: [-9.4, 1.1, -6]}
    - {from: [-5, 0, 3], to: [-3, 2.6, 7]}                # containers
    - {from: [4, 0, -10], to: [6, 2.6, -5], turn: 15}
    - {from: [-3, 0, -4], to: [-2.4, 1.1, -1]}            # barriers
    - {from: [3, 0, 0], to: [3.6, 1.1, 4]}
    - {from: [9, 0, -3], to: [9.6, 1.1, 1]}
    - {from: [8, 0, 7], to: [8.6, 1.1, 11], turn: -20}
    - {from: [15, 0, -9], to: [15.4, 3, -3]}              # an office wall, with a window in it
    - {from: [15, 0, -3], to: [15.4, 1.1, 0]}
    - {from: [15, 2.1, -3], to: [15.4, 3, 0]}
    - {from: [15, 0, 0], to: [15.4, 3, 4]}
  occluders:
    - {name: crates, from: [-1, 0, 8], to: [0.2, 1.2, 11], blocks: true}
  encounters:
    - {name: depot, faction: garrison, from: [-22, 0, -15], to: [22, 6, 15], delay: 0.5s}

cast:
  rusher: {archetype: rusher, at: [12, 0, 12], facing: -90, rank: regular}
  rifleman: {archetype: rifleman, at: [12, 0, 3], facing: -90, spread: 2, rank: regular}
  grenadier: {archetype: grenadier, at: [12, 0, -6], facing: 90, spread: 1.5, rank: regular}
  heavy: {archetype: heavy, at: [12, 0, -12], facing: -90, rank: regular}
  sharpshooter: {archetype: sharpshooter, at: [19, 0, -5], facing: 90, rank: regular}
  player:
    archetype: intruder
    at: [-20, 0, 1]
    facing: 90
    set: {health: 2000}
    script:
      - move_to: [-15.7, 0, 0]
      - {repeat: 4, with: {look_at: [10, 0, 0]}, do: [{wait: [2s, 3s]}, {press: duck, for: 2.5s}]}
      - move_to: [-10.7, 0, -8.5]
      - {repeat: 9, with: {look_at: [10, 0, 0]}, do: [{wait: [2s, 3s]}, {press: duck, for: 2s}]}

timeline:
  - {at: 35s, switch_off: crates}

run: {duration: 45s, seeds: 100}

expect:
  - {within: 3s, that: grenadier.target.exists and sharpshooter.target.exists}
  - happens: rusher gets fire
  - happens: rifleman gets fire
  - happens: grenadier gets fire
  - happens: heavy gets fire
  - happens: sharpshooter gets fire
  - order: [rifleman starts take_cover, rifleman starts peek, rifleman starts advance]
  - {order: [grenadier barks frag_out, grenadier uses frag], rate: 0.9}
  - never_happens: rusher starts cover
  - never_happens: heavy starts cover
  - never: sharpshooter.doing(peek) and distance(sharpshooter, player) < 18
  - never_happens: rifleman hits rusher
  - never_happens: heavy hits rusher
  - never_happens: rusher jitters
  - never_happens: rifleman jitters
  - never_happens: grenadier jitters
  - never_happens: heavy jitters
  - never_happens: sharpshooter jitters
  - never_happens: rusher flip-flops
  - never_happens: rifleman flip-flops
  - never_happens: grenadier flip-flops
  - never_happens: heavy flip-flops
  - never_happens: sharpshooter flip-flops
  - at_end: player.health < 1900
