# A raid of 10 steps, with refused methods, recursion, a dead end and numeric effects. The first step starts, and the
# tree around it then drops the plan, so that the agent plans afresh in every tick.
facts: {health: 60, ammo: 0, potions: 1, gate_open: false, here: camp}

actions:
  act: {}

relations:
  road:
    of: [name, name]
    rows: [[camp, bog], [bog, camp], [camp, ford], [ford, camp], [ford, mill], [mill, ford], [mill, keep], [keep, mill]]
  post: {of: [name, number], rows: [[tower, 9], [keep, 2]]}

tasks:
  live:
    methods:
      - {name: flee, if: health < 25, do: travel camp}
      - {name: raid, vars: [site, guards], match: post site guards, if: guards < 3, do: [heal, travel site, enter, fight guards, loot]}
      - {name: idle, do: rest}
  heal:
    methods: [{if: health > 80}, {if: potions > 0, do: drink}, {do: rest}]
  travel:
    params: {goal: name}
    methods:
      - {if: here == goal}
      - {vars: next, match: road here next, do: [walk next, travel goal]}
  enter:
    methods: [{if: gate_open}, {do: [place_charge, detonate]}]
  fight:
    params: {foes: number}
    methods: [{if: foes <= 0}, {do: [arm, shoot, fight (foes - 1)]}]
  arm:
    methods: [{if: ammo > 0}, {do: reload}]

  drink: {sets: {potions: potions - 1, health: health + 40}, do: act}
  walk: {params: {to: name}, sets: {here: to}, do: act}
  place_charge: {do: act}
  detonate: {sets: {gate_open: true}, do: act}
  reload: {sets: {ammo: 6}, do: act}
  shoot: {if: ammo > 0, sets: {ammo: ammo - 1}, do: act}
  loot: {if: gate_open, do: act}
  rest: {do: act}

archetypes:
  raider:
    brain: {parallel: [{plan: live}, succeed], finish: any}
