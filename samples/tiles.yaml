# The characters of samples/tiles.c. The build cooks this into build/tiles.pack.
factions:
  watch: {hostile: thieves}
  thieves: {}

stimuli:
  dig: {range: 30}

actions:
  arrest: {params: {who: entity}}

archetypes:
  miner: {faction: thieves, body: {radius: 0.3}}
  guard:
    faction: watch
    body: {radius: 0.3}
    move: {speed: 3}
    senses:
      - sight: {angle: 120, far: 10}
      - hearing: {}
    brain:
      first_of:
        - name: catch
          when: target.visible
          do:
            - {move_to: target, within: 1}
            - arrest: target
        - {name: investigate, when: clue.exists, search: clue, radius: 5}
        - {name: stand_guard, idle: }
