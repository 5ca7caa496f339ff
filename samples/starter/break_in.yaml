description: A thief crosses the yard, and the guard catches him.
include: game.yaml

cast:
  thief:
    archetype: thief
    at: [10, 0, 13]
    script:
      - {move_to: [10, 0, -13], pace: 0.5}

# Stands in for the game's own action.
rules:
  actions:
    arrest: {takes: 2s}

run: {duration: 10s, seeds: 20}

expect:
  - order: [guard starts patrol, guard sees thief, guard starts catch, guard asks arrest]
  - never_happens: guard flip-flops
