description: >
  A skeleton ship runs a sloop down and trades broadsides with it, and its lookout takes the wheel when the helmsman
  falls. Beyond the rocks a kraken rings a merchant, and a giant shark circles a fisher.
include: casts/sea.yaml

level:
  water: 0
  decks: [{frame: 1, mesh: ship_deck}]
  objects:
    - {kind: ship_wheel, frame: 1, at: [0, 1, -2.6]}
    - {kind: ship_gun, frame: 1, at: [1.2, 1, 0], facing: 90}
    - {kind: ship_gun, frame: 1, at: [-1.2, 1, 0], facing: 270}
    - {kind: ship_bow, frame: 1, at: [0, 1, 2.6]}
  boxes:
    - {from: [-110, -21, -90], to: [110, -20, 90]}
    - {from: [18, -20, -80], to: [28, 14, -12], turn: 4}
    - {from: [20, -20, 6], to: [30, 12, 80], turn: -4}
    - {from: [-78, -20, -36], to: [-62, 3, -24], turn: 30}

cast:
  player:
    archetype: sloop
    at: [-35, 0, -10]
    set: {sail_speed: 2}
    script: {with: {hold: broadside}, do: [{move_to: [-42, 0, 42], within: 4}, idle]}

  kraken: {archetype: kraken, at: [70, -8, 48]}
  merchant: {archetype: sloop, at: [74, 0, 85], facing: 180, set: {sail_speed: 2},
             script: {move_to: [70, 0, 46], within: 4}}

  leviathan: {archetype: giant_shark, at: [60, -10, -82], facing: 90, set: {stalk_range: 45}}
  fisher: {archetype: sloop, at: [72, 0, -48]}

  crew: {archetype: skeleton_crew}
  raider: {archetype: skeleton_ship, group: crew, at: [-85, 0, -70], facing: 40}
  skipper: {archetype: skeleton_sailor, group: crew, frame: 1, at: [0, 1, -1.5]}
  gunners: {archetype: skeleton_sailor, group: crew, frame: 1, at: [0, 1, 0], count: 2, spread: 1}
  boy: {archetype: skeleton_sailor, group: crew, frame: 1, at: [0, 1, 1.8]}

rules:
  frames: {raider: 1}

timeline:
  - {at: 20s, who: skipper, do: despawn}

run: {duration: 40s, rate: 20, seeds: 5, extras: 16}

expect:
  - order: [raider starts ship_hunt, raider starts ship_broadside, raider hits player]
  - {happens: raider hits player, times: [3, 10]}
  - happens: player hits raider
  - {after: 1s, within: 19s,
     always: crew.holders(helmsman) == 1 and crew.holders(gunner) == 2 and crew.holders(lookout) == 1}
  - {after: 21s, always: crew.holders(helmsman) == 1 and crew.holders(gunner) == 2 and crew.holders(lookout) == 0}
  - always: distance(boy, raider) < 5
  - order: [kraken_arm obeys lurk, kraken starts kraken_attack, kraken_arm obeys thrash, kraken_arm hits merchant]
  - {after: 1s, always: kraken.size == 6 and kraken.holders(lasher) == 2}
  - order: [leviathan starts shark_circle, leviathan starts shark_attack, leviathan hits fisher]
  - never_happens: kraken flip-flops
  - never_happens: raider beaches
  - never_happens: raider scrapes
  - never_happens: raider jitters
  - never_happens: raider flip-flops
  - never_happens: leviathan beaches
  - never_happens: leviathan scrapes
  - never_happens: leviathan jitters
  - never_happens: leviathan flip-flops
  - never_happens: kraken_arm beaches
  - never_happens: kraken_arm scrapes
  - never_happens: kraken_arm jitters
  - never_happens: kraken_arm flip-flops
  - never_happens: gunners jitters
  - never_happens: gunners flip-flops
  - never_happens: boy jitters
  - never_happens: boy flip-flops
