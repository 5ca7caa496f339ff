description: >
  A canyon too deep to fly out of, whose only way on is an arch and then a cave with two bends. A hovering drone, a fixed-wing glider
  and a flock of swifts fly through; a crow takes off, follows them, lands and walks.

archetypes:
  flyer:
    abstract: true
    body: {radius: 0.5, height: 0.5}
    move: {medium: air, ceiling: 20}
  drone:
    extends: flyer
    move: {speed: 8}
    brain: [{move_to: [66, 6, 12]}, {name: hovers, do: idle}]
  glider:
    extends: flyer
    move: {speed: 10, min_speed: 5, turning_circle: 16, turn_rate: 100, climb_angle: 25}
    brain: [{move_to: [62, 14, 0]}, {name: circles, circle: {around: [62, 14, 0], radius: 9, pace: 0.7}}]
  swift:
    extends: flyer
    move: {speed: 9, min_speed: 3, turning_circle: 10, flock: 3, sway: 0.4}
    brain: [{move_to: {to: [62, 9, 0], within: 3}}, {name: circles, circle: {around: [62, 9, 0], radius: 8, pace: 0.6}}]
  crow:
    extends: flyer
    move: {speed: 8, walk_speed: 1.5}
    brain: [{take_off: 3}, {land: [54, 0, -12]}, {move_to: [58, 0, -15]}, {name: pecks, do: idle}]

level:
  boxes:
    - {from: [-60, -1, -24], to: [84, 0, 24]}
    # The canyon's walls and ends.
    - {from: [-60, 0, -24], to: [84, 26, -20]}
    - {from: [-60, 0, 20], to: [84, 26, 24]}
    - {from: [-60, 0, -20], to: [-56, 26, 20]}
    - {from: [80, 0, -20], to: [84, 26, 20]}
    # The arch.
    - {from: [-24, 0, -20], to: [-20, 26, 2]}
    - {from: [-24, 0, 12], to: [-20, 26, 20]}
    - {from: [-24, 9, 2], to: [-20, 26, 12]}
    # The cave: its floor, its roof, and the rock on either side.
    - {from: [4, 0, -20], to: [44, 4, 20]}
    - {from: [4, 12, -20], to: [44, 26, 20]}
    - {from: [4, 4, -20], to: [29, 12, -13]}
    - {from: [29, 4, -20], to: [44, 12, 3]}
    - {from: [4, 4, -4], to: [19, 12, 20]}
    - {from: [19, 4, 12], to: [44, 12, 20]}

cast:
  drone: {archetype: drone, at: [-44, 12, -10], facing: 90, spread: 2}
  glider: {archetype: glider, at: [-48, 15, 8], facing: 90, spread: 2}
  swifts: {archetype: swift, at: [-46, 6, -4], facing: 90, count: 6, spread: 6}
  crow: {archetype: crow, at: [-40, 0, 14], facing: 90}

run: {duration: 32s, rate: 20, seeds: 3}

expect:
  - never_happens: drone scrapes
  - never_happens: drone jitters
  - never_happens: glider scrapes
  - never_happens: glider jitters
  - never_happens: swifts scrapes
  - never_happens: swifts jitters
  - never_happens: crow scrapes
  - never_happens: crow jitters
  - never_happens: glider stops
  - happens: drone starts hovers
  - happens: glider starts circles
  - {happens: swifts starts circles, times: 6}
  - order: [crow takes-off, crow lands, crow starts pecks]
