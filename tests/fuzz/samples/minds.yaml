facts: {ammo: 0}
factions: {us: {hostile: them}, them: {hostile: us}}
actions: {shoot: {params: {at: entity}}, go: {params: {to: name}}}
relations:
  road: {of: [name, name], rows: [[camp, bog], [bog, camp], [camp, ford], [ford, keep]], if: time < 3}
  foe: {of: entity, for_each: {x: hostiles}, order: -x.distance}
  seen: {of: name}
tasks:
  raid:
    methods:
      - {name: fight, score: 2, vars: x, match: foe x, do: [travel keep, load 2, fire x]}
      - {score: 1 + ammo, do: [travel bog, load (ammo + 1)]}
  travel:
    params: {goal: name}
    methods: [{if: here == goal}, {vars: to, match: [road here to, not seen to], do: [walk to, travel goal]}]
  walk: {params: {to: name}, adds: seen to, removes: seen camp, sets: {here: to}, do: {go: to}}
  load: {params: {n: number}, sets: {ammo: n}, do: {wait: 0.2s}}
  fire: {params: {who: entity}, if: ammo > 0, match: foe _, do: {shoot: who}}
archetypes:
  guard:
    faction: us
    senses: [sight]
    body: {}
    blackboard: {here: camp}
    brain: {first_of: [{plan: {task: raid, budget: 20, max_steps: 6, reconsider: 0.2s}}, {wait: 0.2s}]}
  thief:
    faction: them
    senses: [sight]
    body: {}
    brain:
      utility:
        choose: draw
        cutoff: 0.1
        persistence: 0.2
        reconsider: 0.2s
        options:
          - {for_each: {f: hostiles}, pick: draw, consider: {near: {input: f.distance, from: 9, to: 0}}, shoot: f}
          - {combine: sum, consider: {a: {input: ammo, curve: [0.2, 1, 0]}, b: time}, wait: 1s}
          - {emergency: true, when: time > 2, for_each: {p: [bog, keep]}, go: p}
          - for_each: {c: cells}
            when: steps(c, self) < 3 and sees(c, target.forecast)
            score: 1 + c.chokepoint + walk(c, target.position.approach)
            do: {go: bog}
  pawn: {extends: thief, turn_based: true}
board:
  terrains: {grass: {symbol: g}, wood: {symbol: w, cost: 2, conceals: true}, rock: {symbol: r, blocked: true}}
  map: [gggg, gwrg, ggwg, grgg, gggg]
  heights: ['0010', '0020', '0000', '0100', '0000']
  zone_cost: 1
cast:
  guard: {archetype: guard, count: 2, spread: 1}
  thief: {archetype: thief, at: [0, 0, 3], facing: 180}
  pawn: {archetype: pawn, cell: [2, 4], facing: 180}
rules: {actions: {go: {takes: 0.3s}, shoot: {takes: 0.2s}}}
run: {rate: 5}
