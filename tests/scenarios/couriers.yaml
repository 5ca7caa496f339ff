description: Enough planners to be shared among threads, with searches that take several ticks and plans that break.

facts: {bridge: true}
factions:
  post: {hostile: robbers}
  robbers: {hostile: post}

relations:
  lane:
    of: [name, name]
    rows: [[depot, bog], [bog, depot], [depot, ford], [ford, mill], [depot, pass], [pass, mill], [mill, depot]]
  spot:
    of: [name, place]
    rows: [[depot, [0, 0, 0]], [bog, [-4, 0, 0]], [ford, [0, 0, 4]], [pass, [4, 0, 0]], [mill, [4, 0, 4]]]
  flooded: {of: name, rows: [ford], if: not bridge}
  threat: {of: entity, for_each: {foe: hostiles}, order: -foe.distance}
  carrying: {}

tasks:
  work:
    methods:
      - {name: wary, vars: foe, match: threat foe, do: glare foe}
      - {name: deliver, do: [travel depot, collect, travel mill, hand_over]}
  travel:
    params: {goal: name}
    methods:
      - {name: there, if: here == goal}
      - {name: onward, vars: [next, point], match: [lane here next, spot next point], do: [walk next point, travel goal]}
  walk: {params: {to: name, point: place}, match: not flooded to, sets: {here: to}, do: {move_to: point}}
  collect: {adds: carrying, do: {wait: [0.2s, 1.5s]}}
  hand_over: {match: carrying, removes: carrying, sets: {delivered: delivered + 1}, do: {wait: 0.2s}}
  glare: {params: {foe: entity}, do: {with: {look_at: foe}, wait: 0.5s}}

archetypes:
  courier:
    faction: post
    move: {speed: 5}
    body: {solid: false}
    senses: [{sight: {angle: 360, far: 6}}]
    blackboard: {here: depot, delivered: 0}
    brain: {plan: {task: work, budget: 12}}
  robber: {faction: robbers, move: {speed: 4}}

level:
  boxes: [{from: [-20, -1, -20], to: [20, 0, 20]}]

cast:
  couriers: {archetype: courier, count: 80, spread: 3}
  robber: {archetype: robber, at: [18, 0, 4], script: [{wait: 3s}, {move_to: [6, 0, 4]}]}

timeline: [{at: 1s, who: couriers, set: {bridge: false}}]

run: {duration: 8s, rate: 15}

expect:
  - order: [couriers starts collect, couriers starts walk, couriers starts hand_over, couriers starts glare]
  - {that: couriers.delivered > 0}
