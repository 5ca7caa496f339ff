description: Soldiers hold a hill. The dead come at them through the swamp or round it, and raiders wait in the brush.
include: casts/warbands.yaml

board:
  pass_friends: true
  map: |
    . . . . . . . . . . . . . . . .
     . . . . . . . . . . . . # . . .
    . . . . . . . . . . . . . . . .
     . . . . . . . ~ ~ ~ . . . . . .
    . . . . . . ~ ~ ~ ~ ~ . . . . .
     . . . . . . ~ ~ ~ ~ . . . . . .
    . . . . . . . ~ ~ ~ . . . . . .
     . . . . . . . . . . . . . . . .
    . # . . . . . . . . . . # . . .
     . . . . . . " " " . . . # . . .
    . . . . . . " " " " . . . . . .
  heights: |
    . . . . . . . . . . . . . . . .
     . . . . . . . . 1 1 . . . . . .
    . . 1 1 . . . . . . . . . . . .
     . 1 1 1 . . . . . . . . . . . .
    . 1 2 1 1 . . . . . . . . . . .
     . 2 1 1 . . . . . . . . . . . .
    . . 1 1 . . . . . . . . . . . .
     . . . . . . . . . . . . . . . .
    . . . . . . . . . . . . . . . .
     . . . . . . . . . . . . . . . .
    . . . . . . . . . . . . . . . .

cast:
  soldier: {archetype: soldier, count: 4, cell: [3, 4], set: {rally: [5, 0, 5]}}
  bowman: {archetype: bowman, cell: [2, 4], set: {rally: [5, 0, 5]}}
  shambler: {archetype: shambler, count: 7, cell: [14, 5], set: {rally: [3, 0, 4]}}
  drilled: {archetype: drilled, count: 5, cell: [14, 0], set: {rally: [5, 0, 5]}}
  raider: {archetype: raider, count: 2, cell: [7, 10], set: {rally: [5, 0, 5]}}

run: {duration: 40, seeds: 200}

expect:
  - {happens: soldier wins, rate: [0.35, 0.7]}
  - {happens: raider wins, rate: [0.15, 0.5]}
  - {happens: drilled wins, rate: [0.05, 0.3]}

  # Each kind fights in character.
  - {happens: soldier starts hold, within: 1}
  - {happens: soldier starts flank, rate: 0.5}
  - {happens: bowman hits shambler, rate: 0.8}
  - {order: [raider starts lurk, raider starts strike, raider starts withdraw], rate: 0.95}
  - {happens: drilled starts take_cover, rate: 0.9}
  - {happens: drilled starts split, rate: 0.9}
  - {happens: drilled pushes soldier, rate: 0.2}
  - never_happens: drilled starts lurk
  - never_happens: drilled starts flank
  - never_happens: shambler asks split_shield
  - never_happens: soldier cannot attack
