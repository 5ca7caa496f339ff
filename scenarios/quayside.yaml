description: >
  A porter takes the road round a bog, waits for a door and finds a crate in his way. A cat goes over the roofs, a
  patrol keeps its wedge, a hen flees a dog, and a deckhand paces a ferry that is under way.

events: {arrived: , lead: entity}
factions: {town: {}, dogs: {hostile: hens}, hens: {hostile: dogs}}

meshes:
  ferry:
    walkable: true
    boxes:
      - {from: [-2, -0.5, -4], to: [2, 0, 4]}
      - {from: [-0.3, 0, -0.3], to: [0.3, 4, 0.3]}

level:
  boxes:
    - {from: [0, -1, 0], to: [44, 0, 30]}
    # A yard behind a wall with a door.
    - {from: [30, 0, 0], to: [30.4, 3, 6]}
    - {from: [30, 0, 7.6], to: [30.4, 3, 14]}
    - {from: [30, 0, 13.6], to: [44, 3, 14]}
    # Two sheds with a gap between their roofs.
    - {from: [8, 0, 22], to: [14, 2.5, 28]}
    - {from: [15.5, 0, 22], to: [21, 2.5, 28]}
  portals: [{name: yard_door, from: [30.1, 0, 6], to: [30.3, 2.4, 7.6], shut: true, blocks: true}]
  areas:
    - {kind: bog, cost: 6, from: [10, 0, 2], to: [20, 0, 11]}
    - {kind: road, cost: 0.7, from: [2, 0, 12], to: [28, 0, 14]}
  obstacles: [{name: crate, from: [34, 0, 5], to: [35.5, 1, 8.5], turn: 20, active: false}]
  links: [{kind: ladder, from: [7.4, 0, 25], to: [8.8, 2.5, 25]}]
  decks: [{frame: 1, mesh: ferry}]

routes:
  deck: {points: [[0, 0, -3], [0, 0, 3]]}
  beat: {points: [[26, 0, 18], [40, 0, 18], [40, 0, 26], [26, 0, 26]]}

archetypes:
  porter:
    faction: town
    move: {speed: 2.8, acceleration: 8, never: ladder}
    brain: [{move_to: [41, 0, 7]}, {emit: arrived}, idle]
  cat:
    faction: town
    move: {speed: 3, jump: 2, drop: 3}
    brain: [{move_to: [19, 2.5, 25]}, {move_to: [23, 0, 28]}, {emit: arrived}, idle]
  sergeant:
    faction: town
    move: {speed: 1.5, acceleration: 4, strafes: false, turn_rate: 60, right_of_way: 1}
    brain: {patrol: beat}
  recruit:
    faction: town
    move: {speed: 4, acceleration: 10}
    senses: [{sight: {angle: 360, far: 20, sees: friendly, only: sergeant}}]
    params: {slot: 1}
    blackboard: {leader: entity}
    brain: [{on: lead, set: {leader: event.lead}}, {wait: 0.3s}, {follow: leader, slot: slot}]
  dog:
    faction: dogs
    move: {speed: 3.5, acceleration: 10}
    senses: [{sight: {angle: 360, far: 30}}]
    brain: {first_of: [{name: chase, when: target.exists, do: [pursue, {wait: 2s}]}, idle]}
  hen:
    faction: hens
    move: {speed: 2.5}
    senses: [{sight: {angle: 360, far: 8}}]
    brain: {first_of: [{name: bolt, when: target.visible, do: [{flee: target, distance: 9}]}, idle]}
  ferry:
    body: {solid: false}
    move: {speed: 1.5, strafes: false, turn_rate: 15}
    brain: [{move_to: [27, 0, 1]}, idle]
  deckhand:
    faction: town
    move: {speed: 1.5}
    brain: {patrol: deck}

cast:
  porter: {archetype: porter, at: [3, 0, 6]}
  cat: {archetype: cat, at: [3, 0, 26], spread: 1}
  sergeant: {archetype: sergeant, at: [26, 0, 18], facing: 90}
  left: {archetype: recruit, at: [24, 0, 16], spread: 1}
  right: {archetype: recruit, at: [24, 0, 20], spread: 1, set: {slot: 2}}
  dog: {archetype: dog, at: [2, 0, 16], spread: 1}
  hen: {archetype: hen, at: [9, 0, 18], spread: 1}
  ferry: {archetype: ferry, at: [4, 0, 1], facing: 80}
  deckhand: {archetype: deckhand, frame: 1, at: [0, 0, -3]}

rules:
  doors: [yard_door]
  frames: {ferry: 1}

timeline:
  - {who: left, send: lead, value: sergeant}
  - {who: right, send: lead, value: sergeant}
  - {when: porter.position.x > 31, switch_on: crate}

run: {duration: 22s, seeds: 10}

expect:
  - order: [porter takes door, porter emits arrived]
  - never: porter.position.x > 10.1 and porter.position.x < 19.9 and porter.position.z < 11
  - order: [cat takes ladder, cat takes jump, cat takes drop, cat emits arrived]
  - {after: 4s, within: 8s, always: "abs(distance(left.position, sergeant.position) - 2.1) < 0.4"}
  - {after: 4s, within: 8s, always: "abs(distance(left.position, right.position) - 3) < 0.4"}
  - happens: hen starts bolt
  - that: distance(dog.position, hen.position) < 1.2
  - always: distance(deckhand.position, ferry.position) < 3.5 and distance(deckhand.position, ferry.position) > 0.5
  - never_happens: deckhand cannot patrol
  - never_happens: porter jitters
  - {never_happens: left jitters, rate: 0.9}
  - {never_happens: dog jitters, rate: 0.9}
  - {never_happens: hen jitters, rate: 0.9}
