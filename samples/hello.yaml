actions:
  arrest: {params: {who: entity}}  # the game's own; hello.c carries it out

factions:
  watch: {hostile: thieves}
  thieves: {}

routes:
  wall: {points: [[0, 0, 0], [12, 0, 0]]}

archetypes:
  thief: {faction: thieves, body: {radius: 0.4}}
  guard:
    faction: watch
    move: {speed: 4}
    senses:
      - sight: {angle: 110, far: 8}
    brain:
      first_of:
        - name: catch
          when: target.visible
          do:
            - {move_to: target, within: 1}
            - arrest: target
        - {name: patrol, patrol: wall, pace: 0.5}
