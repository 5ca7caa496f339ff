description: Sharks, a giant shark, a kraken and skeleton ships, with the swimmer and the sloop that they hunt.
include: [common.yaml, skeletons.yaml]

buttons: [jaws, lash, broadside]
goals: [lurk, besiege, thrash, submerge]

factions:
  deep: {hostile: people}

rules:
  abilities:
    jaws: {button: jaws, reach: jaw_reach + 1, arc: 180, recover: 1s, wound: blow, hit: {health: -bite_harm},
           victim: other.faction == people}
    lash: {button: lash, windup: 0.5s, reach: 6, arc: 360, wound: blow, hit: {health: -lash_harm},
           victim: other.faction == people}
    broadside:
      button: broadside
      victim: other.faction != self.faction and abs(angle(self.forward, direction(self, other)) - 90) < gun_arc + 5
      reach: gun_range
      arc: 360
      recover: gun_reload
      wound: blow
      hit: {health: "-ball_harm * if(self.grouped, group.holders(gunner), 2)"}

tokens:
  shark_run: {limit: 1, gap: 2s, description: Sharks take turns at one swimmer.}

objects:
  ship_wheel: {description: Where the helmsman stands., do: idle}
  ship_gun: {description: Where a gunner stands., do: idle}
  ship_bow: {description: Where the lookout stands., do: {repeat: forever, look_around: 4s}}

meshes:
  ship_deck: {walkable: true, boxes: [{from: [-2, 0, -3.5], to: [2, 1, 3.5]}]}

subtrees:
  shark_cruise:
    try_each: [{wander: self.home, radius: 2 * orbit, pace: 0.4}, {wait: 2s}]
  shark_circle:
    circle: {around: target, radius: orbit, pace: 0.55, depth: 1}
  shark_attack:
    timeout: 8s
    do: [{pursue: target, within: jaw_reach}, {press: jaws}]

  kraken_lash:
    do:
      - {pursue: target, within: 5}
      - {press: lash}
      - {circle: {around: target, radius: 7, pace: 0.6}, timeout: 3s, optional: true}

  ship_cruise:
    try_each: [{circle: {around: self.home, radius: 20, pace: 0.5}}, {wait: 2s}]
  ship_hunt: {pursue: target, within: 0.8 * gun_range, lead: 4}
  ship_broadside:
    description: To sail round its target keeps that abeam.
    circle: {around: target, radius: 0.6 * gun_range, pace: 0.8}
  ship_fire:
    description: Runs beside whatever else the ship does.
    repeat: forever
    do:
      - wait_until: target.visible and target.distance < gun_range and abs(target.bearing - 90) < gun_arc and
          (not self.grouped or group.holders(gunner) > 0)
      - press: broadside
      - wait: gun_reload + 0.2

  sailor_duty:
    first_of:
      - {when: self.role == helmsman, use: ship_wheel}
      - {when: self.role == gunner, use: ship_gun}
      - {when: self.role == lookout, use: ship_bow}
      - wait: 1s

archetypes:
  swimmer:
    description: A player in the water.
    faction: people
    body: {radius: 0.3, height: 0.5}
    move: {medium: water, speed: 1.6, min_speed: 0, sway: 0}
    viewer: {view_range: 40}

  ship:
    abstract: true
    params:
      sail_speed: {default: 5, min: 0, description: Metres a second.}
      gun_range: {default: 36, min: 0, description: Metres.}
      gun_arc: {default: 25, min: 0, max: 90, description: Degrees from the beam within which its guns bear.}
      gun_reload: {default: 4, min: 0, description: Seconds between broadsides.}
      ball_harm: {default: 20, min: 0, description: For each gunner. A ship in no group has two.}
    facts: {health: 600}
    body: {radius: 3, height: 6}
    move: {medium: surface, speed: sail_speed, draught: 1.5, turning_circle: 20}

  sloop:
    description: A player's ship.
    extends: ship
    faction: people
    viewer: {view_range: 120}

  shark:
    faction: deep
    params:
      swim_speed: {default: 7, min: 0, description: Metres a second.}
      stalk_range: {default: 25, min: 0, description: Metres beyond which it gives its prey up.}
      orbit: {default: 8, min: 1, description: The radius at which it circles.}
      patience: {default: 7, min: 0, description: Seconds that it circles before each attack.}
      jaw_reach: {default: 1.5, min: 0, description: Metres from which it bites.}
      bite_harm: {default: 25, min: 0}
      prey_under: {default: -0.2, description: Its prey's feet are at most so far above the water.}
    body: {radius: 0.7, height: 0.9}
    move: {medium: water, speed: swim_speed, min_speed: 1.5, turning_circle: 1.25 * orbit}
    senses: [sight: {shape: sphere, far: stalk_range, only: [swimmer, wanderer]}]
    memory: {span: 2s}
    awareness: {search_for: 0}
    tactics: {strength: bite_harm / 12}
    think_every: 0.1s
    brain:
      first_of:
        - name: shark_stalk
          when: target.exists and target.position.y < water_level + prey_under and target.position.water_depth > 2
          repeat: forever
          do:
            - {timeout: patience, optional: true, do: shark_circle}
            - {token: shark_run, optional: true, do: shark_attack}
        - shark_cruise

  giant_shark:
    description: It hunts ships.
    extends: shark
    params: {swim_speed: 10, stalk_range: 70, orbit: 20, patience: 9, jaw_reach: 7, bite_harm: 60, prey_under: 0.5}
    facts: {health: 1500}
    body: {radius: 2, height: 3}
    senses: [sight: {shape: sphere, far: stalk_range, only: ship}]

  kraken_arm:
    faction: deep
    params:
      lash_harm: {default: 15, min: 0}
      orbit: {default: 12, min: 1, description: Metres from the ship at which it waits.}
    facts: {health: 80}
    body: {radius: 0.7, height: 2}
    move: {medium: water, speed: 8, min_speed: 0, turning_circle: 6, sway: 0}
    senses: [sight: {shape: sphere, far: 30, only: ship}, damage]
    memory: {span: 5s}
    awareness: {search_for: 0}
    think_every: 0.1s
    brain:
      first_of:
        - {when: self.goal == thrash and target.exists, repeat: forever, do: kraken_lash}
        - {when: self.goal == besiege and target.exists, circle: {around: target, radius: orbit, pace: 0.8}}
        - {when: self.goal == submerge, do: [{move_to: self.home, within: 2, partial: true}, idle]}
        - [{move_to: self.home, within: 2, pace: 0.4, partial: true, optional: true}, idle]

  kraken:
    description: A mind with no body but its arms. Some lash a ship while the rest ring it, until too few are left.
    faction: deep
    params:
      arms: {default: 6, min: 1}
      lashing: {default: 2, min: 0, description: How many arms strike at once.}
      beaten_at: {default: 3, min: 0, description: With so few arms it lets go.}
      lair_radius: {default: 60, min: 0, description: Metres from its home beyond which a ship has escaped.}
    group:
      stock: {kraken_arm: arms}
      radius: 10
      roles:
        lasher: {limit: lashing, fitness: other.health, margin: 20, description: A wounded arm makes way.}
    memory: {span: 5s}
    brain:
      first_of:
        - {name: kraken_beaten, when: self.size > 0 and self.size <= beaten_at, order: submerge}
        - name: kraken_attack
          when: target.exists and distance(target, self.home) < lair_radius - 10
          while: target.exists and distance(target, self.home) < lair_radius
          parallel: [{order: besiege}, {order: thrash, to: lasher}]
        - order: lurk

  skeleton_ship:
    description: In a `skeleton_crew` it needs a helmsman to sail, gunners to fire and a lookout to see far.
    extends: ship
    faction: undead
    params:
      sail_speed: 7
      sight_range: {default: 120, min: 0, description: "Metres, or half as many with no lookout."}
    senses:
      - sight: {shape: cylinder, only: ship,
                far: "sight_range * if(self.grouped and group.holders(lookout) == 0, 0.5, 1)"}
      - damage
    tactics: {strength: 6}
    think_every: 0.2s
    brain:
      with: ship_fire
      first_of:
        - {name: ship_adrift, when: self.grouped and group.holders(helmsman) == 0, do: idle}
        - when: target.visible and target.distance < gun_range
          while: target.age < 3 and target.distance < 1.3 * gun_range
          do: ship_broadside
        - {when: target.exists, do: ship_hunt}
        - ship_cruise

  skeleton_sailor:
    description: It keeps to its station, unless it is boarded.
    extends: skeleton
    params: {sight_range: 5}
    brain:
      first_of:
        - {when: target.visible, while: target.age < 0.7 and target.distance < 8, do: skeleton_fight}
        - sailor_duty

  skeleton_crew:
    description: A ship and its sailors. When one falls, the least needed station is the one left empty.
    faction: undead
    group:
      members: [skeleton_ship, skeleton_sailor]
      private: true
      roles:
        helmsman: {for: skeleton_sailor, limit: 1}
        gunner: {for: skeleton_sailor, limit: 2}
        lookout: {for: skeleton_sailor, limit: 1}
