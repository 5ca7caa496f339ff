description: Enough agents, doing enough different things, that every phase of a step is shared among threads.

buttons: [strike, shield]
facts:
  health: {default: 100, known: seen}
actions:
  rest: {params: {for: 1}}
events:
  rested: number
factions:
  red: {hostile: [blue, outsiders]}
  blue: {hostile: red}
  outsiders: {}

rules:
  dies_when: health <= 0
  abilities:
    blow: {button: strike, windup: 0.1s, recover: 0.2s, hit: {health: -35}}
  actions:
    rest: {takes: 0.5s}

archetypes:
  red:
    faction: red
    move: {speed: 3}
    senses:
      - sight: {angle: 100, far: 5}
    memory: {size: 3, span: 2s}
    blackboard: {rests: 0}
    brain:
      first_of:
        - name: fight
          when: target.visible and target.distance < 1.5
          while: target.visible and target.distance < 2
          with: [{look_at: target}, {hold: shield}]
          do: [{press: strike}, {wait: [0.2s, 0.5s]}]
        - {name: chase, when: target.exists, do: [{move_to: target.position}, forget]}
        - random:
            - {weight: 2, wander: self.position, radius: 8}
            - {name: cross, timeout: 3s, move_to: "[-self.position.x, 0, -self.position.z]"}
            - do: [rest, {set: {rests: rests + 1}}, {emit: rested, value: rests}]
  blue: {extends: red, faction: blue, think_every: 0.1s}
  visitor: {faction: outsiders, move: {speed: 6}, facts: {health: 10000}}

level:
  boxes:
    - {from: [-30, -1, -20], to: [30, 0, 20]}
    - {from: [-1, 0, -12], to: [1, 3, -3]}
    - {from: [-1, 0, 3], to: [1, 3, 12]}
    - {from: [-14, 0, -3], to: [-11, 3, 3], turn: 20}
    - {from: [11, 0, -3], to: [14, 3, 3], turn: -35}
    - {from: [-30, 0, 16], to: [10, 3, 16.5]}

cast:
  reds: {archetype: red, at: [-8, 0, 0], count: 120, spread: 14}
  blues: {archetype: blue, at: [8, 0, 0], count: 120, spread: 14}
  late: {archetype: blue, at: [0, 0, 0], count: 20, spread: 6}
  runner: {archetype: visitor, at: [-28, 0, -18], script: [{move_to: [-6, 0, -4]}, {move_to: [-28, 0, 12]}]}
  lurker: {archetype: visitor, at: [-28, 0, 18], script: {move_to: [0, 0, 18]}}

timeline:
  - {at: 2s, who: blues, do: sleep}
  - {at: 2.5s, who: blues, do: wake}
  - {at: 4s, who: late, do: spawn}

run: {duration: 7s}

expect:
  - happens: reds hits blues
  - happens: blues hits reds
  - happens: reds dies
  - happens: reds emits rested
  - happens: blues cancels rest
  - happens: reds sees runner
  - happens: late starts fight
