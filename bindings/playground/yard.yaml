# Edit anything: the game takes it up as you type.
archetypes:
  guard:
    faction: watch
    move: {speed: 4}
    senses:
      - sight: {angle: 100, far: 10}
      - hearing: {}
    brain:
      first_of:
        - name: chase
          when: target.visible
          do:
            - {move_to: target, within: 1}
            - catch: target
        - name: search
          when: target.exists
          do:
            - {move_to: target.position, optional: true}
            - look_around: 3s
            - forget: target
        - name: investigate
          when: clue.exists and self.clue_age < 8
          do:
            - {move_to: clue, within: 1, pace: 0.7}
            - look_around: 8s
        - {name: patrol, patrol: round, pace: 0.5}
  thief:
    faction: thieves
    move: {speed: 5}

# The page plays 'player', makes a 'whistle',
# and carries out 'catch'.
cast:
  player: {archetype: thief, at: [11, 0, 8]}
  guard: {archetype: guard, at: [-11, 0, -7], facing: 90}
stimuli:
  whistle: {sense: hearing, range: 16}
actions:
  catch: {params: {who: entity}}
factions:
  watch: {hostile: thieves}
  thieves: {}

routes:
  round:
    points: [[-11, 0, -7], [0, 0, -7], [0, 0, 5], [-11, 0, 5]]

level:
  boxes:
    - {from: [-14, -0.5, -10], to: [14, 0, 10]}
    - {from: [-8, 0, -4], to: [-3, 3, 2]}
    - {from: [3, 0, -10], to: [3.6, 3, -2]}
    - {from: [3, 0, 2], to: [3.6, 3, 7]}
    - {from: [7, 0, 3], to: [12, 3, 5]}
    - {from: [8, 0, -7], to: [11, 3, -4], turn: 30}
