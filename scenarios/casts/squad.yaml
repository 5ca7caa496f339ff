description: A cover shooter. Every kind of soldier runs one tree, and differs from the others only in its numbers.

buttons: [fire, grenade, duck]

facts:
  health: {default: 100, known: seen}
  grenades: 0

factions:
  garrison: {hostile: intruders}
  intruders: {hostile: garrison}

stimuli:
  gunshot: {range: 40, alarm: 1, ignored_by: friendly}
  burst: {range: 40, alarm: 0.5}
  clatter: {range: 25, alarm: 0.7}
  bullet: {sense: damage, alarm: 1, reveals: true}

rules:
  dies_when: health <= 0
  abilities:
    rifle: {button: fire, shoots: 60, hit: {health: -5}, wound: bullet, emit: gunshot}
    frag: {button: grenade, requires: grenades > 0, lobs: 14, blast: 3, hit: {health: -25}, emit: burst,
           set: {grenades: grenades - 1}}

barks:
  contact: {priority: 2, cooldown: 20s}
  moving_up: {priority: 1}
  flanking: {priority: 2, cooldown: 8s}
  covering: {priority: 1, cooldown: 10s}
  too_close: {priority: 3}
  frag_out: {priority: 5, cooldown: 0s}
  checking: {priority: 1}

tokens:
  fire: {limit: shooters, hold: 3s, exempt: target.visible and target.distance < crowded_at}
  move: {per: encounter, limit: movers, score: aggression}
  # A task is a pool of one, whose score says who is best for it.
  investigate: {per: encounter, score: -clue.distance}
  grenade: {per: encounter, score: grenades, gap: 8s}
  suppress: {per: encounter, score: steadiness, gap: 4s}
  flank: {per: encounter, score: aggression, gap: 6s}

queries:
  nearest_cover:
    among: cover
    radius: 18
    apart: elbow_room
    keep:
      in_range: spot.range >= keep_off and spot.range <= engage_at + 12
      not_past_it: target.distance >= keep_off or spot.distance < spot.range
      past_friends: not (balked and spot.masked)
  nearer_cover:
    as: next
    among: cover
    radius: 12
    apart: elbow_room
    keep:
      in_range: next.range >= keep_off
      gains: next.range < self.spot.range - 1.5 or not self.spot.can_fire
      past_friends: not next.masked
    consider:
      short_dash: {input: next.path, from: 30, to: 0}
      close: {input: next.range, from: 40, to: keep_off}
  firing_spot:
    among: grid
    around: target
    near: keep_off
    radius: engage_at - 1
    apart: elbow_room
    keep: {clear: spot.can_fire, past_friends: not spot.masked}
    consider:
      short_walk: {input: spot.path, from: 80, to: 0}
      restless: {input: spot.distance > 1.5, low: 0.5}
  flanking_spot:
    among: ring
    around: target
    near: keep_off
    radius: engage_at - 1
    apart: elbow_room
    keep: {at_the_side: spot.flank > 70, clear: spot.can_fire}

subtrees:
  common:
    first_of:
      - name: stand_by
        when: not target.exists
        first_of:
          - name: investigate
            if: clue.exists
            token: investigate
            do: [{bark: checking}, {move_to: clue, within: 1.5, pace: 0.6, optional: true}, {look_around: 3s}, dismiss]
          - {name: stay, when: clue.exists, do: [{face: clue, optional: true}, dismiss]}
          - {name: keep_post, do: [{move_to: self.home, pace: 0.5, optional: true}, idle]}
      - name: fend_off
        if: target.visible and target.distance < crowded_at
        cooldown: 2s
        token: fire
        do: [{bark: too_close}, {shoot: fire, optional: true}]
      - name: flush_out
        if: grenades > 0 and time - lair_since > camping and target.distance > 6 and
          target.position.nearest_friend > 3 and self.position.can_throw
        token: grenade
        do: [{bark: frag_out}, {wait: 0.8s, with: {look_at: target}}, {lob: grenade}]
      - name: hunt
        when: target.age > 12
        do: [{move_to: target.position, within: 2, partial: true, optional: true}, {look_around: 2s}, forget]

  cover:
    find: nearest_cover
    until: not (spot.hidden or self.doing(advance))
    do:
      - {name: take_cover, move_to: spot, within: 0.1}
      - set: {moved: false, balked: false, restless_at: time + 2 + 10 * (1 - aggression)}
      - with: {look_at: target}
        repeat: forever
        optional: true
        do:
          if: not (moved or balked)
          first_of:
            - name: advance
              if: time > restless_at and not self.doing(peek)
              token: move
              find: nearer_cover
              do: [{bark: moving_up}, {move_to: next, within: 0.1, optional: true}, {set: {moved: true}}]
            - name: peek
              token: fire
              do:  # inside the token, so that a refusal starts no cooldown
                cooldown: 0.5 + 3 * (1 - aggression)
                with: {if: spot.cover == crouch_peek, hold: duck}
                do:
                  - {move_to: spot.fire_point, within: 0.05}
                  - try_each: [{shoot: fire, bursts: 2}, {set: {balked: spot.masked}}]
            - name: hide
              with: {if: spot.cover != peek, hold: duck}
              do: [{move_to: spot, within: 0.05}, idle]

  open:
    with: {look_at: target}
    first_of:
      - name: flank
        if: aggression > 0.7 and target.age > 1 and not self.doing(open_fire)
        token: flank
        find: flanking_spot
        do: [{bark: flanking}, {move_to: spot, timeout: 12s}]
      - name: open_fire
        if: target.visible and target.distance <= engage_at and not self.position.masked
        token: fire
        do: {cooldown: 1.5 - aggression, shoot: {button: fire, bursts: 2}}
      - name: suppress
        if: steadiness > 0 and target.age > 0.5 and target.distance <= engage_at and self.position.can_fire
        token: suppress
        do: [{bark: covering}, {token: {pool: fire, wait: 1}, shoot: {button: fire, blind: true}}]
      - name: close_in
        if: target.distance > engage_at or target.distance < keep_off - 0.5 or not self.position.can_fire or
          self.position.masked
        find: firing_spot
        until: not spot.can_fire or spot.range > engage_at or spot.range < keep_off - 1
        move_to: spot
      - name: stand_ground
        find: {among: [self.position], apart: 1}
        wait: 1s
      - wait: 0.5s

archetypes:
  fighter:
    abstract: true
    params: {run_speed: {default: 4, min: 0, unit: m/s}}
    move: {speed: run_speed}
    body:
      stance: if(self.holding(duck), 'crouching', 'standing')
      stances:
        crouching: {eye_height: 0.85}
      points: [eyes, [0, 1.1, 0]]

  intruder:
    extends: fighter
    faction: intruders

  soldier:
    extends: fighter
    abstract: true
    faction: garrison
    params:
      uses_cover: true
      aggression: {default: 0.5, min: 0, max: 1, description: Shortens its time in hiding and between moves.}
      steadiness: {default: 0, description: "Above 0 it lays suppressing fire, and the highest goes first."}
      keep_off: {default: 7, unit: m, description: The nearest that it chooses to be to its target.}
      engage_at: {default: 16, unit: m, description: The farthest that it fires from in the open.}
      crowded_at: {default: 3.5, unit: m, description: A target this near is fired on without a token.}
      elbow_room: {default: 2, unit: m, description: How far it keeps from the cover of friends.}
      marksmanship: {default: 1, min: 0, description: Multiplies its skill.}
      shots: {default: 3, min: 1, description: In one burst.}
      skill: {default: 0.5, min: 0, max: 1, description: Its chance to hit once its aim has settled.}
      reflexes: {default: 0.45, min: 0, unit: s, description: From seeing a target to firing.}
      shooters: {default: 2, min: 0, description: How many may fire on one target at once.}
      movers: {default: 1, min: 0, description: How many may change cover at once.}
      camping: {default: 7, unit: s, description: How long a target may stay put before it draws a grenade.}
    ranks:
      recruit: {skill: 0.3, reflexes: 0.7, shooters: 1, camping: 12}
      regular: {skill: 0.5}
      veteran: {skill: 0.7, reflexes: 0.25, shooters: 3, movers: 2, camping: 4}
    blackboard: {moved: false, balked: false, restless_at: 0, lair: {type: place}, lair_since: 0}
    senses:
      - sight: {angle: 150, far: 45}
      - sight: {name: elbow, shape: sphere, far: 3.5}
      - hearing
      - damage
    memory: {size: 12}
    # A new target would cost it the token that it has just risen with, and it would duck again without firing.
    targeting: {loyalty: "if(self.doing(peek), 1, 0.3)"}
    aim: {accuracy: "min(skill * marksmanship, 1)", reaction: reflexes, burst: shots, accurate_to: engage_at}
    think_every: 0.1s
    brain:
      first_of:
        - if: target.exists and distance(target, lair) > 2
          do: [{if: not lair.exists, bark: contact, optional: true}, {set: {lair: target.position, lair_since: time}}]
        - common
        - {if: uses_cover, do: cover}
        - open

  rifleman:
    extends: soldier

  grenadier:
    extends: soldier
    params: {aggression: 0.3, keep_off: 10, marksmanship: 0.8}
    facts: {grenades: 3}

  rusher:
    extends: soldier
    params: {uses_cover: false, aggression: 0.9, run_speed: 5.5, keep_off: 4, engage_at: 8, shots: 2}

  heavy:
    extends: soldier
    params: {uses_cover: false, steadiness: 1, run_speed: 2, keep_off: 9, engage_at: 15, shots: 7, marksmanship: 0.6}
