description: >
  Ten thousand soldiers of two hosts, camped in a chequer of sixteen companies on a field of 400 blocks. Each roams round its
  camp, fights whom it meets, and limps home when it has had enough.

include: casts/hosts.yaml

level: {file: levels/field.obj}

cast:
  dawn_1: {archetype: dawn_soldier, at: [25, 0, 25], count: 625, spread: 24}
  dusk_1: {archetype: dusk_soldier, at: [75, 0, 25], count: 625, spread: 24}
  dawn_2: {archetype: dawn_soldier, at: [125, 0, 25], count: 625, spread: 24}
  dusk_2: {archetype: dusk_soldier, at: [175, 0, 25], count: 625, spread: 24}
  dusk_3: {archetype: dusk_soldier, at: [25, 0, 75], count: 625, spread: 24}
  dawn_3: {archetype: dawn_soldier, at: [75, 0, 75], count: 625, spread: 24}
  dusk_4: {archetype: dusk_soldier, at: [125, 0, 75], count: 625, spread: 24}
  dawn_4: {archetype: dawn_soldier, at: [175, 0, 75], count: 625, spread: 24}
  dawn_5: {archetype: dawn_soldier, at: [25, 0, 125], count: 625, spread: 24}
  dusk_5: {archetype: dusk_soldier, at: [75, 0, 125], count: 625, spread: 24}
  dawn_6: {archetype: dawn_soldier, at: [125, 0, 125], count: 625, spread: 24}
  dusk_6: {archetype: dusk_soldier, at: [175, 0, 125], count: 625, spread: 24}
  dusk_7: {archetype: dusk_soldier, at: [25, 0, 175], count: 625, spread: 24}
  dawn_7: {archetype: dawn_soldier, at: [75, 0, 175], count: 625, spread: 24}
  dusk_8: {archetype: dusk_soldier, at: [125, 0, 175], count: 625, spread: 24}
  dawn_8: {archetype: dawn_soldier, at: [175, 0, 175], count: 625, spread: 24}

run: {duration: 20s}

expect:
  - {within: 5s, happens: dawn_1 starts fight}
  - {within: 5s, happens: dusk_8 starts fight}
  - happens: dawn_4 starts recover
  - never_happens: dawn_4 flip-flops
