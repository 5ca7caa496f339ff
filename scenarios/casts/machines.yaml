description: Machines in four classes, which roam alone, graze in herds and travel in convoys.
include: common.yaml

buttons: [machine_strike, machine_harvest, machine_unload]

ways: [tall_grass]  # guards' rounds run beside areas of this kind

facts:
  machine_might: {default: 5, description: The damage of its blow.}
  machine_load: {default: 0, description: The resources that it carries.}

factions:
  machines: {hostile: [people, tamed_machines]}
  tamed_machines: {hostile: machines, friendly: people}

goals: [machine_graze, machine_inspect, machine_flee, machine_fight, machine_haul, machine_collect, machine_escort]

events:
  machine_summons: place

stimuli:
  machine_siren: {range: 30, alarm: 1, tells: true, description: A scout's warning.}
  machine_wreck: {sense: sight, range: 20, lasts: 0.5s, alarm: 1, reveals: true,
                  description: "The game makes this where a machine is killed, with the killer as its source."}
  machine_horn: {range: 20, alarm: 0, event: machine_summons, description: A transport calls for loads.}

objects:
  machine_field: {description: Ground that gatherers work.}

rules:
  abilities:
    machine_blow: {button: machine_strike, windup: 0.4s, reach: 3.5, hit: {health: -machine_might}, wound: blow,
                   victim: other.faction != self.faction, recover: 0.3s}
    machine_dig: {button: machine_harvest, windup: 1s, set: {machine_load: "min(machine_load + 1, 10)"}}
    machine_hand_over: {button: machine_unload, reach: 4, arc: 120, hit: {machine_load: machine_load},
                        victim: other.faction == self.faction and other.machine_class == 'transport',
                        set: {machine_load: 0}, recover: 0.5s}

tokens:
  machine_attack: {per: group, score: interest, fairness: 0.5, rest: 1s, exempt: not self.grouped}

queries:
  machine_nearest_field:
    among: machine_field
    around: self.home
    radius: home_range
    apart: 0
    keep: {reachable: true}
    consider: {near: {input: "distance(spot, self.home)", from: 1000, to: 0}}
  machine_next_stop:
    among: machine_field
    around: self.home
    radius: home_range
    apart: 0
    keep: {elsewhere: "distance(spot, stop) > 10", reachable: true}
    consider:
      near: {input: spot.distance, from: 1000, to: 0}
      fresh: {input: "distance(spot, last_stop) > 10", low: 0.1}
  machine_refuge:
    among: ring
    radius: 30
    near: 15
    spacing: 8
    apart: 0
    consider: {far: {input: spot.range, from: 0, to: 100}}

# An archetype may replace any of these under its own `subtrees`.
subtrees:
  machine_weigh:
    description: Works out how interesting an attack by this machine would be.
    set:
      interest: max(0.1, if(staggered, 0, 4) + if(angle(target.forward, direction(target, self)) < 60, 2, 0) +
        3 * max(0, 1 - target.distance / 20) + 3 * (1 - health / full_health) + 2 / (1 + dealt / 10))
  machine_roam:
    params: {around: place, radius: 8}
    do: [{wander: around, radius: radius, pace: 0.25, timeout: 15s, optional: true}, {wait: [1s, 3s]}]
  machine_work:
    params: {around: place}
    do:
      - {wander: around, radius: 5, pace: 0.3, timeout: 10s, optional: true}
      - {name: harvest, press: machine_harvest}
      - wait: [2s, 4s]
  machine_rounds:
    params: {around: place}
    try_each:
      - make_rounds: {pace: "if(self.role == patrol, 0.35, 0.25)"}
      - {circle: {around: around, radius: 12, pace: 0.3}, timeout: 3s}
      - wait: 0.2s
  machine_go:
    params: {to: place, within: 2, pace: 1}
    try_each: [{move_to: to, within: within, pace: pace, partial: true}, {wait: 1s}]
  machine_prowl:
    params: {around: place, radius: 8, pace: 0.4}
    try_each: [{circle: {around: around, radius: radius, pace: pace}}, {wait: 1s}]
  machine_run:
    try_each: [{flee: target.position, distance: wary_within + 8}, {wait: 1s}]
  machine_blow:
    do:
      - set: {health_before: target.health}
      - {face: target, within: 25, timeout: 1s, optional: true}
      - {with: {look_at: target}, do: [{press: machine_strike}, {wait: 0.7s}]}
      - set: {dealt: "dealt + max(0, health_before - target.health)"}
  machine_warn:
    description: What it does beside fighting.
    do: succeed

tasks:
  machine_life:
    methods:
      - {name: stampede, if: self.goal == machine_flee, do: machine_escape}
      - name: fight
        if: &fights target.exists and self.goal != machine_flee and self.role != haul and
          (bold or (fights_alone and target.grudge > 0 and not self.grouped))
        do: machine_battle
      - {name: shy, if: target.distance < wary_within and self.role != haul, do: machine_keep_away}
      - {name: inspect, if: self.goal == machine_inspect and not self.fulfilled, do: machine_look_into self.goal_place}
      - {name: pry, if: bold and clue.exists and not self.grouped, do: machine_look_into clue}
      - {name: deliver, if: depot.exists, do: machine_deliver}
      - {name: haul, if: self.goal == machine_haul and not self.fulfilled, do: machine_carry}
      - {name: collect, if: self.role == haul, do: machine_call}
      - {name: escort, if: self.goal == machine_escort and self.goal_who.exists, do: machine_guard}
      - {name: patrol, if: self.goal == machine_graze and bold, do: machine_patrol}
      - {name: gather, if: machine_class == 'gatherer', do: machine_gather}
      - {name: roam, do: machine_pass_time}

  machine_escape:
    do:
      until: self.goal != machine_flee
      repeat: forever
      do: [{machine_go: self.goal_place, within: 3}, {wait_until: self.goal_place.distance > 8}]
  machine_keep_away: {do: {until: not target.exists, do: machine_run}}
  machine_look_into:
    params: {where: place}
    do: [{machine_go: where, pace: 0.6}, {look_around: 2s}, dismiss, fulfil]
  machine_deliver:
    do:
      - optional: true
        timeout: 12s
        do: [{move_to: depot, within: 3.5, pace: 0.6}, {face: depot}, {check: depot.distance < 4.5}, {press: machine_unload}]
      - set: {depot: none}
  machine_carry: {do: {until: self.goal != machine_haul, do: [{machine_go: self.goal_place, within: 9}, fulfil]}}
  machine_call: {do: [{if: self.goal == machine_collect, signal: machine_horn, optional: true}, {wait: 2s}]}
  machine_guard: {do: {until: self.goal != machine_escort or not self.goal_who.exists, machine_prowl: self.goal_who, radius: 6, pace: 0.6}}
  machine_patrol: {do: {until: self.goal != machine_graze, machine_rounds: self.goal_place}}
  machine_gather: {do: {machine_work: "if(self.goal == machine_graze, self.goal_place, self.home)"}}
  machine_pass_time: {do: {machine_roam: "if(self.grouped, group.position, self.home)"}}

  machine_battle:
    do:
      while: *fights
      with: [machine_warn, {repeat: forever, do: [machine_weigh, {wait: 0.2s}]}]
      do:
        # Turns begin with the order to fight, since a token does not pass to a subgroup.
        - {name: square_up, until: self.goal == machine_fight or not self.grouped, timeout: 2s, optional: true,
           machine_prowl: target.position}
        - repeat: forever
          first_of:
            - {if: target.age < 3, token: machine_attack, do: {name: attack, plan: machine_assault interest}}
            - name: hunt
              if: target.age > 3
              until: target.age < 1
              do: [{machine_go: target.position}, {look_around: 2s}, {wait: 1s}]
            - {name: wait_turn, until: target.age > 3, machine_prowl: target.position}
  machine_assault:
    params: {keenness: number}
    methods:
      - {name: charge, score: keenness, do: [machine_close 1, machine_hit, machine_leave_opening]}
      - {name: stalk, score: 5, do: [machine_close 0.6, machine_hit, machine_leave_opening]}
  machine_close: {params: {pace: number}, do: {pursue: target, within: 2.5, pace: pace, lead: 0.5s, timeout: 8s}}
  machine_hit: {do: machine_blow}
  machine_leave_opening: {do: {name: opening, wait: opening}}

  machine_herd_life:
    methods:
      - {name: alarm, if: target.exists, do: machine_split}
      - {name: graze, do: [machine_pick_field, machine_lay_rounds, machine_tend]}
  machine_split:
    do:
      name: alarm
      until: not target.exists
      with: [{form: machine_stampede}, {form: machine_war_band, count: "if(self.attackers > 0, self.attackers, self.threats)"}]
      do: idle
  machine_pick_field: {do: machine_find_field}
  machine_lay_rounds:
    do:
      if: self.detail == full or self.detail == reduced
      optional: true
      do: [{set: {surveyed: pasture}}, {survey: pasture, radius: round_radius, beside: tall_grass}]
  machine_tend:
    do:
      name: graze
      until: distance(pasture, surveyed) > 1 and (self.detail == full or self.detail == reduced)
      parallel:
        - {order: machine_graze, at: pasture}
        - repeat: forever
          do:
            - wait_until: self.holders(investigate) > 0
            - {order: machine_inspect, to: investigate, at: self.rumour, until: self.holders(investigate) == 0}
        - {repeat: forever, do: [{wait: 5s}, machine_find_field]}

  machine_convoy_life:
    methods:
      - {name: defend, if: target.exists, do: machine_defend}
      - {name: go_on, if: under_way, do: [machine_travel, machine_take_loads]}
      - {name: set_out, do: [machine_pick_stop, machine_travel, machine_take_loads]}
  machine_defend:
    do: {name: alarm, until: not target.exists, order: machine_fight, to: escort, who: target}
  machine_pick_stop:
    sets: {under_way: true}
    do:
      try_each:
        - {find: machine_next_stop, set: {last_stop: stop, stop: spot}}
        - set: {stop: "self.home + [random() - 0.5, 0, random() - 0.5] * home_range"}
  machine_travel:
    sets: {under_way: false}
    do:
      name: travel
      with: &escorted {order: machine_escort, to: escort, who: self.holder(haul), at: stop}
      try_each: [{order: machine_haul, to: haul, at: stop, await: true, timeout: 300s}, succeed]
  machine_take_loads:
    do: {name: collect, with: [*escorted, {order: machine_collect, to: haul}], wait: stay}

  machine_bolt:
    methods: [{name: away, do: [machine_pick_refuge, machine_run_together]}]
  machine_pick_refuge:
    do:
      try_each:
        - {find: machine_refuge, set: {refuge: spot}}
        - set: {refuge: "self.position + direction(target, self) * 30"}
  machine_run_together:
    do: {with: {order: machine_flee, at: refuge}, do: [{wait: 2s}, {wait_until: "distance(target, refuge) < 15"}]}
  machine_take_on: {do: {order: machine_fight, who: self.mark}}

archetypes:
  machine:
    abstract: true
    faction: machines
    params:
      machine_class: {default: fighter, description: "gatherer, scout, transport or fighter."}
      weak_point: {default: eye, external: true, description: The part that a scan marks first.}
      weak_to: {default: shock, external: true, description: The damage that hurts that part most.}
      run_speed: {default: 6, description: Metres a second.}
      full_health: {default: 100, description: "Its `health` when it is whole."}
      bold: {default: true, description: It attacks a hostile on sight.}
      fights_alone: {default: true, description: "One that is not bold still fights back, if it is struck and has no group."}
      wary_within: {default: 14, description: One that does not fight runs from a hostile this near.}
      opening: {default: 1.5, description: "Seconds that it stands still after a blow, in which none of its group attacks."}
    blackboard:
      staggered: {default: false, external: true, description: The game sets this while it reels.}
      interest: 0
      dealt: 0
      health_before: 0
      depot: place
    move: {speed: run_speed, turn_rate: 300, never: open_water}
    senses: [sight: {angle: 140, far: 18}, hearing, damage]
    memory: {size: 4, span: 12s}
    targeting:
      score: 300 + 200 * min(candidate.grudge, 1) + if(candidate == self.goal_who, 100, 0) - candidate.distance
      loyalty: 0.02
    tactics: {strength: full_health / 100}
    sense_every: 0.2s
    think_every: 0.2s
    brain:
      first_of:
        - {on: machine_summons, if: machine_class == 'gatherer' and machine_load > 0, set: {depot: event.machine_summons}}
        - plan: {task: machine_life, max_steps: 2}

  machine_gatherer:
    description: Works the land, and keeps away from hostiles.
    extends: machine
    abstract: true
    params: {machine_class: gatherer, weak_point: canister, weak_to: fire, bold: false}
    senses: [sight: {angle: 200, far: 12}, hearing, damage]
  machine_scout:
    description: Patrols, and warns the machines within earshot.
    extends: machine
    abstract: true
    params: {machine_class: scout, run_speed: 7, full_health: 60}
    facts: {health: 60}
    subtrees:
      machine_warn: {repeat: forever, do: [{wait: 0.8s}, {if: target.visible, signal: machine_siren, optional: true}, {wait: 3s}]}
  machine_transport:
    description: Carries what gatherers hand it, slowly.
    extends: [machine, machine_large]
    abstract: true
    params: {machine_class: transport, weak_point: crate, weak_to: tearing, bold: false, run_speed: 2, full_health: 300}
    facts: {health: 300, machine_might: 12}
  machine_fighter:
    description: Attacks whatever is hostile.
    extends: machine
    abstract: true
    params: {weak_point: power_cell, full_health: 150}
    facts: {health: 150, machine_might: 10}

  # Each size of body has its own navmesh, so there are two: a person's, and this.
  machine_large:
    abstract: true
    body: {radius: 1.2, height: 3.5}
    move: {turn_rate: 150, right_of_way: 10}
  machine_flyer:
    abstract: true
    body: {radius: 0.8, height: 1}
    move: {medium: air, turn_rate: 180}
    senses: [sight: {shape: sphere, far: 22}, hearing, damage]
    subtrees:
      machine_roam: {params: {around: place, radius: 8}, machine_prowl: around, radius: radius}
      machine_rounds: {params: {around: place}, machine_prowl: around, radius: 14}
      machine_work:
        params: {around: place}
        do: [{machine_prowl: around, timeout: 6s, optional: true}, {name: harvest, press: machine_harvest}]
      machine_prowl:
        params: {around: place, radius: 8, pace: 0.4}
        try_each: [{circle: {around: around, radius: radius, pace: pace, height: 6}}, {wait: 1s}]
  machine_heavy:
    extends: [machine_fighter, machine_large]
    abstract: true
    params: {run_speed: 5, full_health: 400, opening: 2}
    facts: {health: 400, machine_might: 20}
  machine_giant:
    description: No group names it, so it roams alone.
    extends: [machine, machine_large]
    abstract: true
    params: {run_speed: 4.5, full_health: 1500, opening: 2.5}
    facts: {health: 1500, machine_might: 35}
    presence: {relevance: 1.5}

  cropper: {extends: machine_gatherer, params: {fights_alone: false}}
  tiller: {extends: machine_gatherer, params: {weak_point: horns, weak_to: tearing}}
  gleaner: {extends: machine_gatherer, params: {fights_alone: false, wary_within: 20}}
  borer: {extends: machine_gatherer, params: {weak_point: drill, weak_to: frost}, facts: {machine_might: 9}}
  reaper: {extends: machine_gatherer, params: {weak_point: blades}, facts: {machine_might: 12}}
  sifter: {extends: machine_gatherer, params: {weak_point: hopper, weak_to: shock, wary_within: 8}}
  thresher: {extends: [machine_gatherer, machine_large], params: {weak_point: belly, full_health: 250}, facts: {health: 250, machine_might: 15}}
  pollen_kite: {extends: [machine_gatherer, machine_flyer], params: {weak_point: sac, fights_alone: false}}

  picket: {extends: machine_scout}
  lamplighter: {extends: machine_scout, params: {weak_point: lantern}, senses: [sight: {angle: 70, far: 28}, hearing, damage]}
  longear: {extends: machine_scout, params: {weak_point: dish, weak_to: tearing}, senses: [sight: {far: 12}, hearing: {acuity: 2}, damage]}
  outrider: {extends: machine_scout, params: {weak_point: legs, weak_to: frost, run_speed: 9}}
  spy_kite: {extends: [machine_scout, machine_flyer], params: {weak_point: rotor}}

  drayhorse: {extends: machine_transport}
  tanker: {extends: machine_transport, params: {weak_point: tank, weak_to: fire, run_speed: 1.6}}
  porter: {extends: machine_transport, params: {weak_point: straps, run_speed: 2.5, fights_alone: false}}
  ore_wagon: {extends: machine_transport, params: {weak_point: axle, run_speed: 1.4, full_health: 600}, facts: {health: 600}}

  mauler: {extends: machine_fighter}
  lancer: {extends: machine_fighter, params: {weak_point: lance, weak_to: tearing, run_speed: 7.5}}
  shearer: {extends: machine_fighter, params: {weak_point: jaw, weak_to: fire, opening: 1}, facts: {machine_might: 7}}
  skulker: {extends: machine_fighter, params: {weak_point: cloak}, body: {visibility: 0.3}}
  stooper: {extends: [machine_fighter, machine_flyer], params: {weak_point: wings, weak_to: fire, run_speed: 9}}
  rammer: {extends: machine_heavy, params: {weak_point: flank, run_speed: 6.5}}
  bulwark: {extends: machine_heavy, params: {weak_point: back, weak_to: frost, run_speed: 4}}
  slag_bear: {extends: machine_heavy, params: {weak_point: furnace, weak_to: frost}, facts: {machine_might: 28}}

  siege_walker: {extends: machine_giant, params: {weak_point: heart, weak_to: tearing}}
  quarry_king: {extends: machine_giant, params: {weak_point: exhaust, weak_to: frost, run_speed: 3.5}}
  gale_roc: {extends: [machine_giant, machine_flyer], params: {weak_point: engines, run_speed: 10}}

  machine_network:
    description: A root for the population, or a parent of one.
    group: {}
    blackboard:
      progress: {default: 0, external: true, description: "The game raises this from 0 to about 5, and new herds grow and mix with it."}

  machine_group:
    abstract: true
    faction: machines
    params:
      word_delay: {default: 0.5, description: Seconds before the rest hear what one member has found.}
    group: {delay: word_delay, like: picket}
    memory: {span: 12s}
    targeting: {score: "300 + 200 * min(candidate.grudge, 1) - candidate.distance", loyalty: 0.05}

  herd:
    description: Gatherers on the nearest field, inside the rounds of their guards.
    extends: machine_group
    params:
      home_range: {default: 40, description: Metres from its home within which it looks for a field.}
      round_radius: {default: 14, description: Metres from the field at which its guards walk.}
      patrollers: {default: 2, description: How many of its guards patrol.}
    blackboard: {pasture: place, surveyed: place}
    group:
      stock:
        cropper: 4
        picket: 2
        mauler: 1
        tiller: min(group.progress, 3)
        lancer: min(group.progress - 1, 2)
        rammer: min(group.progress - 2, 2)
        spy_kite: min(group.progress - 3, 1)
      members: [machine_gatherer, machine_scout, machine_fighter]
      most: 24
      least: 2
      roles:
        investigate:
          for: [machine_scout, machine_fighter]
          limit: 1
          able: self.rumour_age < 10
          fitness: -distance(other, self.rumour) - 20 * other.strength
        patrol: {for: [machine_scout, machine_fighter], limit: patrollers, fitness: -other.strength, margin: 0.1}
        attack: {for: [machine_scout, machine_fighter]}
        gather: {for: machine_gatherer}
    subtrees:
      machine_find_field:
        try_each:
          - {if: self.detail != abstract, find: machine_nearest_field, set: {pasture: spot}}
          - set: {pasture: self.home}
    brain: {plan: {task: machine_herd_life, max_steps: 3}}

  machine_stampede:
    description: The gatherers of an alarmed herd.
    extends: machine_group
    params: {word_delay: 0.1}
    blackboard: {refuge: place}
    group: {members: machine_gatherer, roles: {escape: {}}}
    brain: {plan: {task: machine_bolt, max_steps: 2}}

  machine_war_band:
    description: Those of an alarmed herd who take on one attacker.
    extends: machine_group
    params: {word_delay: 0.1}
    group: {members: [machine_scout, machine_fighter], roles: {attack: {}}}
    brain: {plan: {task: machine_take_on, max_steps: 1}}

  convoy:
    description: A transport that goes from field to field under an escort, and takes the gatherers' loads.
    extends: machine_group
    params:
      home_range: {default: 80, description: Metres from its home within which it calls at fields.}
      stay: {default: 8, description: Seconds that it waits at each.}
    blackboard: {stop: place, last_stop: place, under_way: false}
    group:
      stock: {drayhorse: 1, picket: 2, lancer: "1 + min(group.progress / 2, 2)"}
      members: [machine_transport, machine_scout, machine_fighter]
      most: 8
      least: 2
      roles:
        haul: {for: machine_transport}
        escort: {for: [machine_scout, machine_fighter]}
    brain: {plan: {task: machine_convoy_life, max_steps: 3}}
