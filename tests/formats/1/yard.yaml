description: What the files beside this one were made from.
buttons: [strike]
facts: {health: {default: 100, known: seen}}
factions: {watch: {hostile: thieves}, thieves: {}}
level:
  boxes:
    - {from: [-6, -0.5, -6], to: [6, 0, 6]}
    - {from: [-1, 0, -0.3], to: [1, 1, 0.3]}
archetypes:
  thief: {faction: thieves, body: {}}
  guard:
    faction: watch
    move: {speed: 2}
    senses: [sight]
    blackboard: {alarms: 0}
    brain:
      first_of:
        - name: chase
          when: target.exists
          do: [{set: {alarms: alarms + 1}}, {move_to: target, within: 1}, {name: fight, hold: strike}]
        - {name: watch, do: idle}
  patrol: {group: {}}
cast:
  patrol: {archetype: patrol}
  guard: {archetype: guard, at: [0, 0, -4], group: patrol}
  thief: {archetype: thief, at: [0, 0, 4]}
timeline: [{at: 0.5s, who: guard, set: {health: 42}}]
run: {duration: 8s}
expect: [{happens: guard starts fight}]
