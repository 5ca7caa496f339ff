description: Four amble about a small field, and pass each other slowly with steady heads.
archetypes:
  pig: {move: {speed: 4}, brain: [{wander: [0, 0, 0], radius: 4, pace: 0.25}, {wait: [0.5s, 2s]}]}
level: {boxes: [{from: [-9, -1, -9], to: [9, 0, 9]}]}
cast: {pigs: {archetype: pig, count: 4, spread: 4}}
run: {duration: 30s, rate: 20, seeds: 100}
expect:
  - happens: pigs moves
  - never_happens: pigs jitters
  - {after: 1s, never_happens: pigs overlaps pigs}
