include: level.yaml

# What the game offers to brains.
actions:
  arrest: {params: {who: entity}}

factions:
  watch: {hostile: thieves}
  thieves: {}

archetypes:
  thief:
    faction: thieves
    move: {speed: 2}

  guard:
    faction: watch
    move: {speed: 4}
    senses:
      - sight: {angle: 110, far: 12}
    brain:
      first_of:
        - name: catch
          when: target.visible
          do:
            - {move_to: target, within: 1}
            - arrest: target
        - name: search
          when: target.exists
          do:
            - {move_to: target.position, optional: true}
            - look_around: 2s
            - forget
        - {name: patrol, patrol: round, pace: 0.5}
