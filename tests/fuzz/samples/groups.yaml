buttons: [fire, play]
goals: [graze, flee]
factions: {us: {hostile: them}, them: {hostile: us}}
tokens: {fire: {limit: 1, hold: 1s}}
attacks:
  slash: {button: fire, range: 9, telegraph: 0.2s, follow_ups: jab}
  jab: {button: fire, range: 9, telegraph: 0.2s}
queries:
  hide: {among: cover, consider: {near: {input: spot.path, from: 30, to: 0}}}
objects:
  stage: {slots: [{at: [-1, 0, 0]}, {at: [1, 0, 0]}], together: 2, do: {press: play, for: 1s}}
archetypes:
  thief:
    faction: them
    viewer: {view_range: 9}
    move: {speed: 3}
    senses: [sight: {angle: 360}]
    brain: {when: target.exists, attack: slash}
  guard:
    faction: us
    move: {speed: 4}
    senses: [sight: {angle: 360}]
    brain:
      first_of:
        - {when: self.role == lookout, use: stage}
        - {when: self.goal == flee, find: hide, do: [{move_to: spot}, {token: fire, shoot: fire}]}
        - {wander: group.home}
  squad:
    faction: us
    group: {stock: {guard: 3}, roles: {lookout: {limit: 1}}}
    brain: {first_of: [{when: target.exists, order: flee, at: target}, {order: graze}]}
  nature: {group: {}}
population:
  root: nature
  full_within: 10
  reduced_within: 20
  abstract_within: 90
  sites: {den: {at: [40, 0, 0], spawns: {guard: 1}, respawn: 1s}}
level:
  boxes: [{from: [-6, -1, -6], to: [6, 0, 6]}, {from: [-2, 0, 0], to: [2, 1.1, 0.5]}, {from: [37, -1, -3], to: [43, 0, 3]}]
  objects: [{kind: stage, at: [0, 0, -4]}]
cast:
  thief: {archetype: thief, at: [0, 0, 5]}
  nature: {archetype: nature}
  squad: {archetype: squad, at: [0, 0, -3]}
run: {rate: 5}
