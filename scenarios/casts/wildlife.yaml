description: Small animals. All run one tree, and differ only in their numbers.
include: common.yaml

buttons: [fang, cage]

facts:
  caged: {default: 0, known: seen, description: "Above 0, a player has caught it."}

events: {captured: }

factions:
  wildlife: {hostile: people}

rules:
  abilities:
    fang: {button: fang, windup: 0.2s, reach: strike_within, wound: blow, hit: {health: -venom},
           victim: other.faction == people}
    cage: {button: cage, windup: 0.2s, reach: 2, hit: {caged: 1},
           victim: other.faction == wildlife and other.caged == 0}

subtrees:
  critter_forage:
    do: [{wander: self.home, radius: roams, pace: 0.25, optional: true}, {wait: [1s, 4s]}]
  critter_bolt:
    try_each: [{flee: target, distance: 2 * bolt_within}, {wait: 1s}]
  critter_strike:
    with: {look_at: target}
    do: [{face: target}, {press: fang}, {wait: 1.5s}]

archetypes:
  critter:
    abstract: true
    faction: wildlife
    params:
      run_speed: {default: 3, min: 0, description: Metres a second.}
      roams: {default: 5, min: 0, description: Metres from its home within which it forages.}
      bolt_within: {default: 0, min: 0, description: "It runs from one who is nearer, to twice as far."}
      strike_within: {default: 0, min: 0, description: It bites one who is nearer.}
      venom: {default: 0, min: 0, description: The harm that a bite does.}
    move: {speed: run_speed, never: open_water}
    senses:
      - sight: {shape: cylinder, far: "2 * max(bolt_within, strike_within) + 1", only: wanderer, when: caged == 0}
      - damage: {when: caged == 0}
    memory: {size: 2, span: 3s}
    awareness: {search_for: 0}
    tactics: {strength: venom / 20}
    sense_every: 0.2s
    think_every: 0.2s
    brain:
      first_of:
        - {name: critter_caged, when: caged > 0, do: [{emit: captured}, idle]}
        - {if: target.visible and target.distance < strike_within, do: critter_strike}
        - {if: target.exists and target.distance < bolt_within, do: critter_bolt}
        - critter_forage

  pig:
    extends: critter
    params: {run_speed: 4, bolt_within: 5}
    facts: {health: 40}
    body: {radius: 0.4, height: 0.8}

  chicken:
    extends: critter
    params: {run_speed: 3.2, bolt_within: 3.5, roams: 3}
    facts: {health: 10}
    body: {radius: 0.2, height: 0.4, solid: false}

  snake:
    extends: critter
    params: {run_speed: 1, strike_within: 2.5, venom: 10, roams: 1}
    facts: {health: 15}
    body: {radius: 0.2, height: 0.4, solid: false}
