description: What the casts of the living world share, so that any of them can be included together.

buttons: [strike]

ways: [open_water]  # mark the sea with an area of this kind, and walkers keep out of it

facts:
  health: {default: 100, known: seen}

factions:
  people: {}

stimuli:
  blow: {sense: damage, alarm: 1, reveals: true}

rules:
  dies_when: health <= 0

archetypes:
  wanderer:
    description: A player on foot.
    faction: people
    move: {speed: 5}
    viewer: {view_range: 80}
