description: Two hosts pass through each other. They are so many that each walker looks for room only in some steps.
events: {arrived: }
archetypes:
  marcher:
    move: {speed: 3.5, acceleration: 8}
    brain:
      - move_to: "[self.home.x + if(self.home.x < 0, 40, -40), 0, self.home.z]"
        within: 1
      - emit: arrived
      - idle
level: {boxes: [{from: [-40, -1, -20], to: [40, 0, 20]}]}
cast:
  eastward: {archetype: marcher, at: [-20, 0, 0], count: 130, spread: 14}
  westward: {archetype: marcher, at: [20, 0, 0], count: 130, spread: 14}
run: {duration: 30s}
expect:
  - {happens: eastward emits arrived, times: 130}
  - {happens: westward emits arrived, times: 130}
  - {after: 2s, never_happens: eastward overlaps westward}
  - {after: 2s, never_happens: eastward overlaps eastward}
