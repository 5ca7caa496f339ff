description: >
  Ten thousand soldiers of two hosts, camped in a chequer of sixteen companies on a field of 400 blocks. Each roams round its
  camp, fights whom it meets, and limps home when it has had enough.

include: casts/hosts.yaml

level: {file: levels/field.obj}

cast:
  red_1: {archetype: red_soldier, at: [25, 0, 25], count: 625, spread: 24}
  blue_1: {archetype: blue_soldier, at: [75, 0, 25], count: 625, spread: 24}
  red_2: {archetype: red_soldier, at: [125, 0, 25], count: 625, spread: 24}
  blue_2: {archetype: blue_soldier, at: [175, 0, 25], count: 625, spread: 24}
  blue_3: {archetype: blue_soldier, at: [25, 0, 75], count: 625, spread: 24}
  red_3: {archetype: red_soldier, at: [75, 0, 75], count: 625, spread: 24}
  blue_4: {archetype: blue_soldier, at: [125, 0, 75], count: 625, spread: 24}
  red_4: {archetype: red_soldier, at: [175, 0, 75], count: 625, spread: 24}
  red_5: {archetype: red_soldier, at: [25, 0, 125], count: 625, spread: 24}
  blue_5: {archetype: blue_soldier, at: [75, 0, 125], count: 625, spread: 24}
  red_6: {archetype: red_soldier, at: [125, 0, 125], count: 625, spread: 24}
  blue_6: {archetype: blue_soldier, at: [175, 0, 125], count: 625, spread: 24}
  blue_7: {archetype: blue_soldier, at: [25, 0, 175], count: 625, spread: 24}
  red_7: {archetype: red_soldier, at: [75, 0, 175], count: 625, spread: 24}
  blue_8: {archetype: blue_soldier, at: [125, 0, 175], count: 625, spread: 24}
  red_8: {archetype: red_soldier, at: [175, 0, 175], count: 625, spread: 24}

run: {duration: 20s}

expect:
  - {within: 5s, happens: red_1 starts fight}
  - {within: 5s, happens: blue_8 starts fight}
  - happens: red_4 starts recover
  - never_happens: red_4 flip-flops
