include: characters.yaml

cast:
  guard: {archetype: guard, at: [-7, 0, -7], facing: 90}
