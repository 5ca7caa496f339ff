description: Three sentries guard a yard. The game moves them, answers their rays and fires their guns.

level:
  boxes: &boxes
    - {from: [-16, -1, -11], to: [16, 0, 11]}
    - {from: [-16, 0, -11], to: [16, 3, -10.5]}
    - {from: [-16, 0, 10.5], to: [16, 3, 11]}
    - {from: [-16, 0, -11], to: [-15.5, 3, 11]}
    - {from: [15.5, 0, -11], to: [16, 3, 11]}
    - {from: [-10, 0, -6], to: [-6, 3, -2]}
    - {from: [-10, 0, 3], to: [-9, 3, 10.5]}
    - {from: [-2, 0, -1], to: [3, 3, 2]}
    - {from: [7, 0, -7], to: [8, 3, 0]}
    - {from: [6, 0, 5], to: [12, 3, 6]}

# The game's own data. Its physics gets the same boxes, and a cart of hay that Wits knows only by the rays that it stops.
game:
  walls: *boxes
  cart: {from: [-7, 0, 5], to: [-4, 2.5, 7], travel: 5}

buttons: [fire]

factions:
  watch: {hostile: intruders}
  intruders: {}

stimuli:
  footstep: {range: 7}

tokens:
  fire: {limit: 1, hold: 3s}

routes:
  west: {points: [[-12.5, 0, -8], [-4, 0, -8], [-4, 0, 0.5], [-12.5, 0, 0.5]]}
  middle: {points: [[5, 0, 3.5], [5, 0, -4], [-3.5, 0, -4], [-3.5, 0, 3.5]]}
  east: {points: [[13.5, 0, 8], [13.5, 0, -8]], mode: back_and_forth}

archetypes:
  player: {faction: intruders, body: {radius: 0.4}}
  sentry:
    faction: watch
    params: {route: name}
    move: {speed: 3.5}
    senses: [sight: {angle: 90, far: 9}, hearing]
    awareness: {time: 0.6s}
    brain:
      first_of:
        - {name: shoot, when: target.visible and target.distance < 7, token: fire, shoot: fire, bursts: 100}
        - {name: chase, when: target.visible, with: {look_at: target}, do: [{move_to: target, within: 4}, wait: 1s]}
        - name: search
          when: target.exists
          do: [{move_to: target.position, optional: true}, look_around: 3s, forget]
        - {name: listen, when: clue.exists and self.clue_age < 3, face: clue, repeat: forever}
        - {name: patrol, patrol: route, pace: 0.45}

cast:
  west: {archetype: sentry, at: [-12.5, 0, -8], set: {route: west}}
  middle: {archetype: sentry, at: [5, 0, 3.5], set: {route: middle}}
  east: {archetype: sentry, at: [13.5, 0, 8], set: {route: east}}
