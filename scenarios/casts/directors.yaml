description: >
  Directors for a world of islands: three kinds of quest, skeletons for one who lingers ashore, and a shark for one who
  lingers in the water. All that they spawn counts towards one cap.
include: [common.yaml, skeletons.yaml, wildlife.yaml, sea.yaml]

events: {quest_begun: , quest_done: , quest_failed: }

population: {cap: 64}

subtrees:
  await_visitor:
    description: Waits until a player is on the island, and makes the most renowned one the `visitor`.
    retry: forever
    do:
      - wait_until: island.nearest_player < island_radius
      - utility:
          options:
            - for_each: {player: players}
              if: distance(actual(player).position, island) < island_radius
              score: 1 + max(actual(player).renown, 0)
              set: {visitor: player}

  await_lull:
    description: Pacing. Waits until the visitor has had a rest from fighting.
    wait_until: actual(visitor).intensity < lull

  raise_skeletons:
    description: The rank table. It tries until it has `up_to` in all, out of sight and under the cap.
    params: {around: place, up_to: number, bonus: 0, vital: false}
    retry: forever
    try_each:
      - spawn: foe
        at: around
        near: spawn_near
        far: spawn_far
        count: up_to - self.spawned
        essential: vital
        rank: >-
          if(actual(visitor).renown + bonus >= 75, 'dread', if(actual(visitor).renown + bonus >= 50, 'corsair',
          if(actual(visitor).renown + bonus >= 25, 'swabber', 'shambler')))
      - [{wait: 1s}, fail]

archetypes:
  island_director:
    abstract: true
    omniscient: true
    params:
      island: {type: place, description: The island's middle.}
      island_radius: {default: 30, min: 0, description: Metres from there within which a player is on it.}
      foe: {default: skeleton, description: The archetype that it raises. It needs the skeleton's ranks.}
      spawn_near: {default: 0, min: 0, description: The least metres from the place that it raises them round.}
      spawn_far: {default: 15, min: 0, description: The most.}
      lull: {default: 0.3, min: 0, description: It brings no more while the visitor's intensity is above this.}
    blackboard: {visitor: entity}
    think_every: 0.5s

  bounty_quest:
    description: A captain, one rank above the visitor's due, and his guards. It is done when all are dead.
    extends: island_director
    params:
      guards: {default: 2, min: 1}
    brain:
      - await_visitor
      - {raise_skeletons: island, up_to: 1, bonus: 25, vital: true}
      - {raise_skeletons: island, up_to: 1 + guards, vital: true}
      - emit: quest_begun
      - wait_until: self.spawned == 0
      - emit: quest_done
      - idle

  treasure_quest:
    description: Guardians rise in waves, with a lull before each, once a player stands at the mark.
    extends: island_director
    params:
      mark: {type: place, description: Where the chest is buried.}
      waves: {default: 2, min: 1}
      wave_size: {default: 2, min: 1}
      foe: gilded_skeleton
      spawn_near: 10
      spawn_far: 18
    blackboard: {waves_beaten: 0}
    brain:
      - wait_until: mark.nearest_player < 3
      - await_visitor
      - emit: quest_begun
      - until: waves_beaten >= waves
        repeat: forever
        do:
          - await_lull
          - {raise_skeletons: mark, up_to: wave_size, vital: true}
          - wait_until: self.spawned == 0
          - set: {waves_beaten: waves_beaten + 1}
      - emit: quest_done
      - idle

  livestock_quest:
    description: Animals to be caught alive. The game sends it `captured` for each that is handed in.
    extends: island_director
    params:
      animal: {default: pig, description: The archetype to catch.}
      wanted: {default: 2, min: 1}
      spare: {default: 1, min: 0, description: How many more than that it spawns.}
    blackboard: {handed_in: 0}
    brain:
      - await_visitor
      - retry: forever
        try_each:
          - {spawn: animal, at: island, near: spawn_near, far: spawn_far, count: wanted + spare - self.spawned,
             essential: true}
          - [{wait: 1s}, fail]
      - emit: quest_begun
      - until: handed_in >= wanted or handed_in + self.spawned < wanted
        first_of:
          - {on: captured, set: {handed_in: handed_in + 1}}
          - idle
      - try_each: [{if: handed_in >= wanted, emit: quest_done}, {emit: quest_failed}]
      - withdraw
      - idle

  island_haunting:
    description: Skeletons come for a player who lingers, one band at a time, and go when the island is left.
    extends: island_director
    params:
      linger: {default: 20, min: 0, description: Seconds of peace before each band.}
      band: {default: 2, min: 1}
      spawn_near: 11
      spawn_far: 20
    brain:
      - await_visitor
      - until: distance(actual(visitor).position, island) > island_radius + 5
        repeat: forever
        do:
          - {retry: forever, do: [await_lull, {when: actual(visitor).intensity < lull, wait: linger}]}
          - {raise_skeletons: actual(visitor).position, up_to: band}
          - wait_until: self.spawned == 0
      - {until: island.nearest_player < island_radius, do: withdraw}

  shark_summoner:
    description: For `population.each_player`. A shark comes for one who stays in deep water, and goes when it is left.
    omniscient: true
    params:
      swim_for: {default: 15, min: 0, description: Seconds in deep water that bring a shark.}
      deep: {default: 4, min: 0, description: Metres of water that count as deep.}
      hunter: {default: shark, description: The archetype that it brings.}
    think_every: 0.5s
    brain:
      first_of:
        - name: player_swims
          when: actual(self.player).position.y < water_level - 0.2 and actual(self.player).position.water_depth > deep
          do:
            - wait: swim_for
            - {until: self.spawned == 0, do: withdraw}
            - retry: forever
              try_each: [{spawn: hunter, at: actual(self.player).position, near: 12, far: 20}, [{wait: 1s}, fail]]
            - wait_until: self.spawned == 0
        - [withdraw, idle]
