description: Scenes, schedules, possession, planted memories, a disguise, a hazard and late bodies, all under way at once.

day: {starts: 5, lasts: 48s}
buttons: [wave]
facts:
  outfit: {default: livery, one_of: [livery, rags], known: seen}
factions: {town: {hostile: spies}, spies: {}}
modifiers: {absorbed: {senses: {hearing: 0}}}
stimuli:
  fire: {range: 30, alarm: 0, danger: 2, danger_for: 6s}
objects:
  bed: {do: idle}
  stall: {do: {hold: wave}}

subtrees:
  greet:
    params: {whom: place}
    with: {impair: absorbed}
    do: [{move_to: whom, within: 1.5}, {face: whom}, {with: {hold: wave}, wait: 1s}]

archetypes:
  trader:
    faction: town
    move: {speed: 4}
    senses: [sight: {far: 6}, hearing]
    scenes: {can: [greet, move_to], urgency: "if(target.exists, 5, 0)"}
    brain:
      first_of:
        - {name: gape, when: target.exists, look_at: target}
        - schedule: {6: {use: stall}, 14: {use: bed}}
  porter:
    extends: trader
    move: {speed: 4, gaits: {walk: 1, jog: 2.5, run: 4}, fixed_speeds: true, lag: 0.3s, clip: 0.2s}
  warden:
    faction: town
    move: {speed: 3}
    senses: [sight: {far: 8}]
    regards: if(candidate.position.zone == vault or (candidate.hostile and candidate.detected), 'hostile', none)
    brain: {name: seize, when: target.exists, do: [{move_to: target, within: 1.5}, {wait: 1s}]}
  spy: {faction: spies, move: {speed: 2}, body: {disguise: "if(outfit == livery, 'town', none)"}}

level:
  boxes: [{from: [-20, -1, -20], to: [20, 0, 30]}]
  zones: [{kind: vault, from: [2, 0, 19], to: [6, 3, 23]}]
  objects:
    - {kind: bed, at: [-8, 0, -2]}
    - {kind: bed, at: [-8, 0, 2]}
    - {kind: stall, at: [8, 0, -2]}
    - {kind: stall, at: [8, 0, 2]}

cast:
  trader: {archetype: trader, at: [-6, 0, -2]}
  porter: {archetype: porter, at: [-6, 0, 2]}
  warden: {archetype: warden, at: [0, 0, 16]}
  spy: {archetype: spy, at: [-16, 0, 21], script: [{move_to: [0, 0, 21]}, {wait: 2s}, {move_to: [4, 0, 21]}]}

timeline:
  - {at: 2.5s, emit: fire, value: [1, 0, 0]}
  - {at: 8s, who: trader, scene: greet, value: porter}
  - {at: 8.5s, who: trader, scene: move_to, value: [8, 0, -8], priority: 1}
  - {at: 9s, who: porter, do: possess}
  - {at: 9.5s, who: porter, scene: move_to, value: [8, 0, 6]}
  - {at: 14s, who: porter, do: release}
  - {at: 15s, who: spy, set: {outfit: rags}}
  - {at: 16s, who: trader, plant: spy}
  - {at: 17s, who: trader, do: erase_memory}
  - {at: 19s, who: trader, scene: move_to, value: [0, 0, -15]}
  - {at: 20s, who: trader, do: cancel_scenes}

run: {duration: 27s, rate: 20}

expect:
  - order: [trader starts stall, trader plays greet, trader completes move_to, trader completes greet, trader starts gape,
            trader drops move_to, trader starts bed]
  - order: [porter notices fire, porter completes move_to, porter starts bed]
  - {within: 13.9s, never_happens: porter plays move_to}
  - {within: 8s, always: "distance(trader, [1, 0, 0]) > 2"}
  - {within: 10s, never: warden.target.exists}
  - order: [warden sees spy, warden starts seize]
