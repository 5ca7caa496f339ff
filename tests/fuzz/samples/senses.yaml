factions: {us: {hostile: them}, them: {}}
events: {heard: place}
materials: {smoke: {depth: 1}, wood: {solid: true}}
meshes: {slat: {boxes: [{from: [-1, 0, 0], to: [0, 2, 1]}]}}
stimuli:
  step: {range: 9, reveals: true, event: heard}
  shout: {alarm: 1, tells: true, lasts: 2s}
  scent: {sense: smell, range: 2, spread: 1, lasts: 3s, ignored_by: friendly}
  stain: {sense: sight, lasts: 9s}
modifiers: {fog: {senses: {sight: 0.9, hearing: 0.5}, lasts: 2s, cue: squint}}
archetypes:
  guard:
    faction: us
    move: {speed: 2}
    body: {bones: {head: [0, 1.6, 0]}}
    fire_from: head
    sees_through: {wood: self.alertness > 2}
    awareness: {time: 3s, priority: 1}
    targeting: {score: candidate.light}
    memory: {size: 2}
    senses:
      - sight: {angle: 300, bone: head, lag: 0.2s, track: 40, needs_light: 0.2, silhouettes: true,
                shadows: true, mirrors: true, zone: front, sees: [hostile, fallen], sides: [1, 0.8]}
      - sixth: {shape: coffin, far: 4, only: thief, heights: [1, 0.5], height_map: [[1, 1], [1, 0.5]]}
      - hearing: {acuity: 2}
      - smell
    brain: {with: {impair: fog}, do: [{wait: 0.3s}, {signal: shout}, {search: {around: clue, radius: 3}}]}
  thief:
    faction: them
    move: {speed: 2}
    body: {points: [eyes, [0, 1, 0]], stance: low, stances: {low: {eye_height: 1}}, fallen: time > 3,
           material: wood, mesh: slat}
    brain: wander
cast: {guard: {archetype: guard, count: 2, spread: 2}, thief: {archetype: thief, at: [2, 0, 3], count: 2}}
rules: {trails: {step: {every: 0.6s}, scent: {every: 1s}}}
timeline: [{emit: stain, value: [1, 0, 1]}, {at: 0.4s, modify: fog}, {at: 1s, switch_off: door}]
run: {rate: 5, ray_budget: 9}
level:
  ambient: 0.1
  lights: [{at: [0, 3, 5], radius: 9}, {at: [3, 3, 0], radius: 9, towards: [0, 0, 0]}]
  occluders: [{at: [1, 1, 1], radius: 0.5, material: smoke}]
  mirrors: [{at: [5, 1, 0], facing: -90, width: 9}]
  rooms: [{name: hall, from: [-6, 0, -6], to: [6, 3, 1]}]
  portals: [{name: door, from: [-3, 0, 0.9], to: [-2, 2, 1.1], shut: true}]
  noises: [{at: [-3, 0, 0], radius: 2}]
  boxes: [{from: [-6, 0, -6], to: [6, 0, 6]}, {from: [-1, 0, 2], to: [1, 2, 3]}]
