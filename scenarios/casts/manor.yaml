description: A small stealth game, with the household that guards a manor by night and the thieves who try it.

buttons: [strike, throw]

facts:
  health: {default: 100, known: seen}

factions:
  household: {hostile: thieves}
  thieves: {hostile: household}

materials:
  glass: {clear: true}
  smoke: {depth: 1.5}
  grass: {depth: 0.8}

stimuli:
  footstep: {range: 2.5, alarm: 0.4, ignored_by: friendly}
  clatter: {range: 13, alarm: 0.7}
  shout: {range: 22, alarm: 1, tells: true}
  scent: {sense: smell, range: 2, spread: 0.02, lasts: 60s, alarm: 0.6, ignored_by: friendly}
  bump: {sense: touch, alarm: 1, reveals: true, ignored_by: friendly}
  blow: {sense: damage, alarm: 1, reveals: true}

rules:
  abilities:
    club: {button: strike, windup: 0.3s, recover: 0.5s, reach: 1.6, hit: {health: -35}, wound: blow}
    stone: {button: throw, windup: 0.4s, emit: clatter, throw: 14}
  trails:
    footstep: {every: 0.4s, when: self.speed > 0.2, scale: self.speed * 0.6}
    scent: {every: 0.5s, when: self.faction == thieves and health > 0}
  bump: bump

subtrees:
  fight:
    with:
      repeat: forever
      do: [{signal: shout}, {wait: 5s}]
    first_of:
      - name: attack
        when: target.distance < 1.5
        while: target.distance < 2.2
        with: {look_at: target}
        repeat: forever
        do: [{press: strike}, {wait: 0.8s}]
      - {name: chase, move_to: {to: target, within: 0.8}}
  hunt:
    with: {repeat: forever, do: [dismiss, {wait: 0.2s}]}  # or a shout heard on the way would start a second search
    do:
      - {search: target.position, radius: 10, pace: 0.7, timeout: 30s, optional: true}
      - forget
  # Alert with no target means that the thief is down. The shouts and steps of the fight are no longer clues.
  stand_down: [{wait: [1s, 2s]}, calm_down]
  investigate:
    - {face: clue, optional: true}
    - wait: [0.3s, 0.8s]
    - {move_to: clue, within: 1, pace: 0.5, optional: true}
    - look_around: 4s
    - dismiss

archetypes:
  person:
    abstract: true
    params: {run_speed: 4}
    move: {speed: run_speed}
    body:
      fallen: health <= 0

  thief:
    extends: person
    faction: thieves
    blackboard: {posture: {default: standing, external: true}}
    body:
      stance: posture
      stances:
        crouching: {eye_height: 0.9, visibility: 0.5}
      points: [eyes, [0, 0.9, 0]]

  watchman:
    extends: person
    faction: household
    params: {route: name, post_view: place}
    senses:
      - sight: {angle: 60, far: 18, lag: 0.3s, track: 70, needs_light: 0.2, dark_range: 3, sees: [hostile, fallen]}
      - sight: {angle: 160, far: 8, gain: 0.4, needs_light: 0.2, dark_range: 1.5}
      - sixth: {far: 1.2}
      - hearing
      - touch
      - damage
    awareness: {time: 2.5s}
    brain:
      first_of:
        - {when: target.visible, do: fight}
        - {when: target.exists, do: hunt}
        - {when: self.awareness == alert, do: stand_down}
        - name: comb
          when: clue.exists and self.clue_alarm >= 1
          do: [{search: clue, radius: 8, pace: 0.7, timeout: 20s, optional: true}, dismiss]
        - {when: clue.exists, do: investigate}
        - {name: patrol, if: route != none, patrol: route, pace: 0.35}
        - name: keep_post
          do:
            - {move_to: self.home, pace: 0.5}
            - repeat: forever
              do: [{face: post_view}, {wait: [2s, 5s]}, {look_around: 4s, angle: 100}]

  dog:
    extends: person
    faction: household
    params: {route: name, run_speed: 5}
    body: {height: 0.8}
    senses:
      - sight: {angle: 120, far: 6, needs_light: 0.2, dark_range: 3}
      - smell
    brain:
      first_of:
        - {when: target.visible, do: fight}
        - {when: self.awareness == alert, do: stand_down}
        - name: track
          when: clue.exists and self.clue_sense == smell and self.clue_age < 4
          repeat: forever
          do: [{move_to: clue, within: 0.3, pace: 0.6}, {wait: 0.2s}]
        - {name: patrol, patrol: route, pace: 0.3}

  camera:
    faction: household
    body: {radius: 0.15, height: 2.6, eye_height: 2.5}
    senses:
      # It sweeps 30 degrees each way, and back, every 8 seconds.
      - sight: {shape: cone, angle: 50, far: 14, pitch: -12, yaw: "abs(time / 8 - floor(time / 8) - 0.5) * 120 - 30"}
    awareness: {time: 1.5s}
    brain: {name: alarm, when: target.visible, signal: shout, cooldown: 5s}
