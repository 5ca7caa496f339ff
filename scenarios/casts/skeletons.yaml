description: >
  Skeletons, and the pirate who fights them. All run one tree. A rank says what a skeleton can do, and a variant what
  hurts it.
include: common.yaml

buttons: [claw, slash, pistol, blunderbuss, lantern, munch]

facts:
  renown: {default: 0, description: "A player's rank, from 0 to 100."}
  fruit: {default: 0, description: Each piece heals 40.}
  blade_proof: {default: 0, min: 0, max: 1, description: The share of a cut that it shrugs off.}
  shot_proof: {default: 0, min: 0, max: 1, description: The share of a shot that it shrugs off.}
  solid_until: {default: 1e9, description: After this time nothing hurts it. A lantern moves it on.}

events: {smarting: }

factions:
  undead: {hostile: people}

stimuli:
  powder_shot: {range: 30, alarm: 1, ignored_by: friendly}

rules:
  abilities:
    claws: {button: claw, windup: 0.4s, reach: 1.4, wound: blow, hit: {health: -6 * might}}
    sword:
      button: slash
      requires: has_sword
      windup: 0.3s
      recover: 0.3s
      reach: 1.8
      wound: blow
      hit: {health: "if(time < other.solid_until, -20 * might * (1 - other.blade_proof), 0)"}
    pistol:
      button: pistol
      requires: has_pistol
      shoots: pistol_range
      recover: 0.8s
      wound: blow
      emit: powder_shot
      hit: {health: "if(time < other.solid_until, -25 * might * (1 - other.shot_proof), 0)"}
    blunderbuss:
      button: blunderbuss
      requires: has_blunderbuss
      reach: blunderbuss_range
      arc: 30
      recover: 1s
      wound: blow
      emit: powder_shot
      hit: {health: "if(time < other.solid_until, -40 * might * (1 - other.shot_proof), 0)"}
    lantern: {button: lantern, windup: 1s, reach: 8, hit: {solid_until: "max(time + 8 - other.solid_until, 0)"}}
    munch: {button: munch, requires: fruit > 0, windup: 1s, set: {health: health + 40, fruit: fruit - 1}}

tokens:
  skeleton_blow: {limit: 2, description: How many may close in on one target at once.}

subtrees:
  skeleton_at_ease:
    description: What it does with nobody about.
    do: [{wander: self.home, radius: 5, pace: 0.4, optional: true}, {wait: [2s, 5s]}]

  skeleton_eat:
    do: [{flee: target, distance: 7, timeout: 2s, optional: true}, {press: munch}, {wait: 1.2s}]

  skeleton_back_away:
    with: {look_at: target}
    flee: target
    distance: 6
    timeout: 1.5s
    optional: true

  skeleton_melee:
    timeout: 4s
    with: {look_at: target}
    do:
      - {move_to: target, within: 1.2}
      - try_each: [{if: has_sword, press: slash}, {press: claw}]
      - wait: 0.6s

  skeleton_strafe:
    with: {look_at: target}
    try_each:
      - {if: strafe_pace > 0, circle: {around: target, radius: stand_off, pace: strafe_pace}}
      - wait: 0.5s

  skeleton_fight:
    first_of:
      - if: has_blunderbuss and target.distance < blunderbuss_range and not self.doing(skeleton_melee)
        name: fire_blunderbuss
        cooldown: 2 * reload
        do: [{face: target}, {if: target.distance < blunderbuss_range, press: blunderbuss}, {wait: 1s}]
      - if: has_pistol and target.distance > blunderbuss_range and target.distance < pistol_range and
          not self.doing(skeleton_melee)
        name: fire_pistol
        cooldown: reload
        while: target.distance < pistol_range
        do: [{shoot: pistol}, {wait: 0.8s}]
      - {if: target.distance <= stand_off + 2, token: skeleton_blow, do: {cooldown: breather, do: skeleton_melee}}
      - name: skeleton_approach
        if: target.distance > stand_off + 2
        with: {look_at: target}
        move_to: {to: target, within: stand_off}
      - skeleton_strafe

  skeleton_hunt:
    description: What it does when it has lost sight of its target.
    do:
      - {move_to: target.position + target.velocity * cunning, within: 1, partial: true, optional: true}
      - try_each:
          - {if: search_radius > 0, search: self.position, radius: search_radius, timeout: 20s}
          - {repeat: 3, do: [{look_around: 2s, angle: 240}, {wander: self.position, radius: 6, pace: 0.6}]}
        optional: true
      - forget

archetypes:
  armed:
    abstract: true
    description: One who can use the four weapons.
    params:
      might: {default: 1, min: 0, description: Multiplies the harm that it does.}
      has_sword: {default: true, description: "Without one, it uses its claws."}
      has_pistol: false
      has_blunderbuss: false
      pistol_range: {default: 18, min: 0, description: Metres.}
      blunderbuss_range: {default: 5, min: 0, description: Metres. A skeleton draws its pistol only beyond it.}

  pirate:
    description: A player with every weapon and a lantern.
    extends: [wanderer, armed]
    params: {has_pistol: true, has_blunderbuss: true}

  skeleton:
    extends: armed
    faction: undead
    params:
      might: 0.4
      run_speed: {default: 3, min: 0, description: Metres a second.}
      sight_range: {default: 14, min: 0, description: Metres.}
      breather: {default: 2, min: 0, description: Seconds between its blows.}
      reload: {default: 4, min: 0, description: Seconds between pistol shots. A blunderbuss takes twice as long.}
      stand_off: {default: 3, min: 1, description: Metres that it keeps from its target between blows.}
      strafe_pace: {default: 0.3, min: 0, max: 1, description: The share of its speed at which it sidesteps.}
      cunning: {default: 0, min: 0, description: Seconds by which it carries a lost target's run forward.}
      search_radius: {default: 0, min: 0, description: Metres that it searches. At 0 it only casts about.}
      backs_away: {default: false, description: Whether it gives ground when it is hit.}
      eat_below: {default: 0, min: 0, description: The health under which it breaks off to eat.}
    facts: {health: 60}
    ranks:
      shambler: {health: 40, has_sword: false, run_speed: 2, sight_range: 10, breather: 3, strafe_pace: 0}
      swabber: {health: 60}
      corsair: {health: 90, might: 0.5, run_speed: 3.8, sight_range: 18, breather: 1.5, strafe_pace: 0.45, cunning: 1,
                search_radius: 10, backs_away: true, has_pistol: true}
      dread: {health: 140, might: 0.6, run_speed: 4.5, sight_range: 22, breather: 1, strafe_pace: 0.6, cunning: 1.5,
              search_radius: 14, backs_away: true, has_pistol: true, has_blunderbuss: true, eat_below: 60, fruit: 2}
    move: {speed: run_speed, never: open_water}
    senses:
      - sight: {angle: 160, far: sight_range, only: wanderer}
      - sight: {name: close, shape: sphere, far: 4, only: wanderer}
      - hearing
      - damage: {event: smarting}
    aim: {burst: 1, accuracy: 0.6}
    tactics: {strength: 1 + might}
    think_every: 0.1s
    brain:
      first_of:
        - {if: health < eat_below and fruit > 0, cooldown: 3s, do: skeleton_eat}
        - {on: smarting, if: backs_away and target.exists, cooldown: 3s, do: skeleton_back_away}
        - {when: target.visible, while: target.age < 0.7, do: skeleton_fight}
        - {when: target.exists, do: skeleton_hunt}
        - name: skeleton_listen
          when: clue.exists
          do: [{move_to: clue, within: 2, pace: 0.6, partial: true, optional: true}, {look_around: 2s}, dismiss]
        - skeleton_at_ease

  mossy_skeleton:
    description: Shots sink into its moss. Cut it down.
    extends: skeleton
    facts: {shot_proof: 0.85}

  gilded_skeleton:
    description: Blades glance off its plating. Shoot it.
    extends: skeleton
    facts: {blade_proof: 0.85}

  gloom_skeleton:
    description: Nothing touches it until a lantern has been shone on it.
    extends: skeleton
    facts: {solid_until: 0}
