description: A small game of swords and bread, with the watch that guards a keep and the raiders who break in.

# What the game offers to brains.
buttons: [use, take_sword, take_bread]

facts:
  health: {default: 100, known: seen}
  item: {default: sword, one_of: [sword, bread], known: seen}
  loaves: 0

factions:
  watch: {hostile: raiders}
  raiders: {hostile: watch}

# How the sandbox plays that game. A real game has its own code for this.
rules:
  dies_when: health <= 0
  abilities:
    draw_sword: {button: take_sword, requires: item != sword, windup: 0.3s, set: {item: sword}}
    draw_bread: {button: take_bread, requires: item != bread and loaves > 0, windup: 0.3s, set: {item: bread}}
    swing: {button: use, requires: item == sword, windup: 0.3s, recover: 0.5s, reach: 1.6, hit: {health: -damage}}
    chew:
      button: use
      requires: item == bread and loaves > 0
      windup: 1s
      set:
        health: min(health + 40, 100)
        loaves: loaves - 1

intents:
  eat:
    timeout: 3s
    do:
      - {hold: take_bread, until: item == bread}
      - press: use
      - wait: 1.1s
  strike:
    timeout: 3s
    do:
      - {hold: take_sword, until: item == sword}
      - press: use
      - wait: 0.8s

archetypes:
  person:
    abstract: true
    params:
      run_speed: 4
      damage: 15
    move: {speed: run_speed}

  raider:
    extends: person
    faction: raiders
    params: {run_speed: 6.5}

  guard:
    extends: person
    faction: watch
    params:
      route: name
      walk_pace: {default: 0.4, min: 0, max: 1, description: A share of its running speed.}
      sight_range: 14
      sight_angle: 110
      attack_range: 1.5
      eat_below: 50
      search_radius: 9
    ranks:
      recruit: {sight_range: 10, damage: 10, search_radius: 5}
      veteran: {sight_range: 18, damage: 25, search_radius: 14}
    senses:
      - sight: {angle: sight_angle, far: sight_range}
    brain:
      first_of:
        - {if: health < eat_below and loaves > 0, do: eat}
        - name: attack
          when: target.visible and target.distance < attack_range
          while: target.visible and target.distance < attack_range + 0.45  # still within the sword's reach
          with: {look_at: target}
          repeat: forever
          do: strike
        - name: chase
          when: target.visible
          move_to: {to: target, within: 1}
        - name: search
          when: target.exists
          do:
            - {move_to: target.position, optional: true}
            - {search: target.position, radius: search_radius, pace: walk_pace, timeout: 15s, optional: true}
            - look_around: 2s
            - forget
        - {name: return, if: self.post.distance > 8 and not self.doing(patrol), move_to: self.post, pace: 0.7}
        - {name: patrol, if: route != none, patrol: route, pace: walk_pace}
        - {name: stand_guard, do: idle}
