description: Enough agents, sensing in enough ways, that looks and rays are shared among threads and wait for the budget.

factions:
  watch: {hostile: prowlers}
  prowlers: {hostile: watch}
materials:
  smoke: {depth: 2}
  canvas: {solid: true}
meshes:
  slats: {boxes: [{from: [-1, 0, -1], to: [-0.3, 2, 1]}, {from: [0.3, 0, -1], to: [1, 2, 1]}]}
stimuli:
  step: {range: 2, alarm: 0.4, ignored_by: friendly}
  shout: {range: 4, alarm: 1, tells: true}
  scent: {sense: smell, range: 1.5, lasts: 2s, ignored_by: friendly}
  flare: {sense: sight, range: 20, alarm: 1}
  stain: {sense: sight, range: 8, lasts: 3s}
modifiers:
  doze: {senses: {sight: 0.3, hearing: 0.5}, cue: nod}
  fog: {senses: {sight: 0.7}, lasts: 1s, cue: squint}

rules:
  trails:
    step: {every: 0.5s, when: self.speed > 0.2}
    scent: {every: 0.5s, when: self.faction == prowlers}

archetypes:
  watchman:
    faction: watch
    move: {speed: 3}
    body: {bones: {gun: [0, 1.1, 0]}}
    fire_from: gun
    senses:
      - sight: {angle: 120, far: 7, lag: 0.2s, track: 60, needs_light: 0.2, silhouettes: true, shadows: true, mirrors: true}
      - sixth
      - hearing
      - smell
    sees_through: {canvas: self.awareness == alert}
    awareness: {time: 1s}
    memory: {size: 3}
    brain:
      first_of:
        - {when: target.visible, with: {look_at: target}, do: [{signal: shout}, {wait: 2s}]}
        - {when: target.exists, do: [{search: {radius: 4}}, forget]}
        - {when: clue.exists, do: [{search: {around: clue, radius: 3}}, dismiss]}
        - random:
            - {name: nap, with: {impair: doze}, wait: [0.3s, 1s]}
            - {wander: self.position}
  prowler:
    faction: prowlers
    move: {speed: 4}
    body: {points: [eyes, [0, 0.8, 0]]}
    brain: {wander: self.position, radius: 8}
  cart:
    move: {speed: 2}
    body: {radius: 0.4, height: 2, material: canvas, mesh: slats}
    brain: {wander: self.position}

level:
  boxes:
    - {from: [-24, -1, -24], to: [24, 0, 24]}
    - {from: [-0.2, 0, -16], to: [0.2, 3, -1]}
    - {from: [-0.2, 0, 1], to: [0.2, 3, 16]}
    - {from: [-12, 0, 6], to: [-6, 3, 7], turn: 20}
  ambient: 0.15
  lights:
    - {name: west_lamp, at: [-8, 3, 0], radius: 16}
    - {at: [8, 3, 0], radius: 16}
  occluders:
    - {at: [6, 1, 6], radius: 3, material: smoke}
    - {at: [-6, 1, -6], radius: 3, material: smoke}
  portals: [{name: gate, from: [-0.1, 0, -1], to: [0.1, 3, 1], shut: true}]
  mirrors: [{at: [0.3, 1.5, 8], facing: 90, width: 6}]
  noises: [{at: [10, 0, -10], radius: 5}]

cast:
  watch: {archetype: watchman, count: 220, spread: 22}
  prowlers: {archetype: prowler, count: 50, spread: 22}
  carts: {archetype: cart, count: 12, spread: 20}
  intruder: {archetype: prowler, at: [-22, 0, -22], script: {move_to: [-6, 0, -12]}}

timeline:
  - {at: 0.5s, emit: stain, value: [4, 0, -4]}
  - {at: 1s, emit: flare, value: [-10, 2, 12]}
  - {at: 1.5s, modify: fog}
  - {at: 2s, switch_off: west_lamp}
  - {at: 2.5s, switch_off: gate}

run: {duration: 4s, rate: 15, ray_budget: 400}

expect:
  - happens: watch detects prowlers
  - happens: watch notices step
  - happens: watch notices scent
  - happens: watch notices flare
  - happens: watch notices stain
  - happens: watch notices shadow
  - happens: watch notices shout
  - happens: watch starts nap
  - happens: watch searches
