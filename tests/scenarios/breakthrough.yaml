description: A wall of a tile map is dug through. A guard sees the miner and comes, though he is stored on the way and the hole moves.
level: {tiled: levels/mine.tmx, cell_size: 1}
factions: {watch: {hostile: thieves}, thieves: {}}
tokens: {arrest: {}}
archetypes:
  miner: {faction: thieves, body: {radius: 0.3}, move: {}}
  guard:
    faction: watch
    body: {radius: 0.3}
    move: {speed: 2}
    senses: [sight]
    brain:
      first_of:
        - {name: catch, when: target.exists, token: arrest, do: [{move_to: target, within: 1}, idle]}
        - idle
cast:
  guard: {archetype: guard, at: [14.5, 0, 2.5], facing: 270}
  miner: {archetype: miner, at: [4.5, 0, 2.5], script: idle}
  mate: {archetype: miner, at: [1.5, 0, 7.5], script: idle}
timeline:
  - {at: 1s, dig: [7.5, 0, 2.5]}
  - {at: 2s, dig: [7.5, 0, 1.5]}
  - {at: 2s, fill: [7.5, 0, 2.5]}
  - {at: 3s, who: guard, do: store_and_return}
run: {duration: 8s}
expect:
  - {within: 0.9s, never: guard.target.exists}
  - {after: 1.3s, always: guard.target == miner}
  - {happens: guard starts catch, after: 3s}
  - never: "distance(guard, [7.5, 0, 2.5]) < 0.5"
  - at_end: distance(guard, miner) < 1.1
