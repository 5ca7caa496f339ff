description: A duellist wears a warlord down through three phases, dodging its slams while its whelps ring him and take turns.
include: casts/brawlers.yaml

level:
  boxes:
    - {from: [-16, -1, -16], to: [16, 0, 16]}
    - {from: [-9, 0, 7], to: [-7.5, 4, 8.5]}
    - {from: [7.5, 0, -9], to: [9, 4, -7.5]}

cast:
  boss: {archetype: warlord, at: [0, 0, 7], facing: 180}
  whelps: {archetype: whelp, at: [0, 0, 11], count: 4, spread: 3}
  player:
    archetype: duellist
    at: [0, 0, -12]
    script:
      repeat: forever
      until: not boss.exists
      first_of:
        - {name: dodge, if: self.danger.exists, do: [{flee: self.danger, distance: 5.5}, {wait: 1s}]}
        - [{move_to: boss, within: 2}, {face: boss}, {press: strike}, {wait: [1s, 1.6s]}]

run: {duration: 70s, seeds: 50}
expect:
  - order: [boss starts wary, boss starts roused, boss telegraphs slam, boss starts frenzied, boss dies]
  - never: boss.doing(wary) and boss.attack == slam
  - never: boss.window == telegraph and boss.attack == boss.last_attack
  - happens: boss starts stagger
  - order: [player uses hew, boss starts parry, boss uses parry]
  - order: [boss telegraphs slam, player starts dodge, boss commits slam]
  - {happens: whelps hits player, times: [6, 60]}
  - at_end: player.health > 0
  - never_happens: boss jitters
  - never_happens: whelps jitters
  - never_happens: boss flip-flops
  - never_happens: whelps flip-flops
