level: {boxes: [{from: [-6, 0, -6], to: [6, 0, 6]}, {from: [-1, 0, 2], to: [1, 1, 3]}]}
buttons: [use]
facts: {health: {default: 100, known: seen}, item: {default: sword, one_of: [sword, bread]}}
actions: {shout: {params: {volume: 1}, state: 8}}
events: {alarm: place, done: }
factions: {us: {hostile: them}, them: {}}
routes: {round: {mode: back_and_forth, points: [[-4, 0, 4], {at: [4, 0, 4], wait: 0.2s, facing: 90}]}}
intents: {strike: [{face: target}, {press: use, for: 0.1s}]}
subtrees: {flee: {params: {from: place}, timeout: 1s, move_to: 'self.position + direction(from, self)'}}
archetypes:
  base: {abstract: true, params: {nerve: 20}, blackboard: {tally: 0, foe: entity}, move: {speed: 4}}
  guard:
    extends: base
    faction: us
    ranks: {old: {nerve: 5}}
    senses: [{sight: {angle: 200}}]
    brain:
      first_of:
        - {on: alarm, limit: 2, flee: event.alarm}
        - {when: target.health > nerve and item == sword, cooldown: 0.3s, with: {look_at: target}, retry: 2, do: strike}
        - states:
            walk: {patrol: round, transitions: [{when: time > 1, to: rest, set: {foe: target}}]}
            rest: {parallel: [shout, {wait: [0.1s, 0.3s]}, look_around], finish: any, then: roam}
            roam: {random: [{weight: 2, do: wander}, {each_tick: [{emit: done}, {wait_for: done}]}], then: walk}
  thief: {extends: base, faction: them}
cast:
  guard: {archetype: guard, count: 3, spread: 4, rank: old}
  thief: {archetype: thief, at: [0, 0, 1], script: {repeat: forever, do: [{wait: 1s}, {move_to: guard}]}}
rules:
  dies_when: health <= 0
  abilities: {swing: {button: use, windup: 0.1s, reach: 5, hit: {health: -15}}}
  actions: {shout: {takes: 0.2s}}
timeline: [{at: 0.5s, who: guard, send: alarm, value: [1, 0, 1]}, {at: 2s, who: thief, do: sleep}]
run: {rate: 5}
expect: [{always: thief.health > 0}, {order: [guard sees thief, guard hits thief]}, {happens: guard emits done, times: 2}]
