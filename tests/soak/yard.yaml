description: Two sides fight over a yard for ever, while a visitor comes and goes. tests/test_soak.c plays it.
include: ../../scenarios/casts/squad.yaml

goals: [muster, advance]

objects:
  bench:
    slots: [{at: [-1, 0, 0]}, {at: [1, 0, 0]}]
    do: {name: sit, wait: [2s, 5s]}

archetypes:
  visitor: {move: {speed: 6}, viewer: {view_range: 12}}
  defender:
    extends: soldier
    params: {camping: 4}
    facts: {health: 40, grenades: 1}
    brain:
      first_of:
        - {name: fight, when: target.exists, first_of: [common, {if: self.role != point, do: cover}, open]}
        - name: march
          when: self.goal == advance
          do: [{wander: self.goal_place, optional: true}, {wait: 1s}]
        - name: rest
          do: [{use: bench, optional: true}, {wander: group.home, optional: true}, {wait: 1s}]
  attacker: {extends: defender, faction: intruders}
  band:
    abstract: true
    group:
      roles:
        point: {limit: 1, fitness: other.health, margin: 10}
        second: {limit: 1}
    brain:
      - {order: muster, timeout: 25s, optional: true}
      - {order: advance, at: [0, 0, 0], timeout: 40s, optional: true}
  watch: {extends: band, faction: garrison, group: {stock: {defender: 3}, least: 2}}
  gang: {extends: band, faction: intruders, group: {stock: {attacker: 3}, refill: 30}}

level:
  boxes:
    - {from: [-30, -0.5, -12], to: [30, 0, 12]}
    - {from: [-2, -0.5, 12], to: [2, 0, 130]}       # the visitor's road
    - {from: [-17, 0, -7], to: [-16, 3, 12]}        # each camp is out of the other's sight
    - {from: [16, 0, -12], to: [17, 3, 7]}
    - {from: [-10, 0, -7], to: [-9.4, 1.1, -3]}
    - {from: [-8, 0, 2], to: [-7.4, 1.1, 6]}
    - {from: [-1, 0, -9], to: [1, 2.6, -5], turn: 15}
    - {from: [7, 0, -5], to: [7.6, 1.1, -1]}
    - {from: [10, 0, 4], to: [10.6, 1.1, 8], turn: -20}
  occluders:
    - {name: crates, from: [3, 0, 3], to: [4.2, 1.2, 6], blocks: true}
  objects:
    - {kind: bench, at: [-24, 0, 9]}
    - {kind: bench, at: [24, 0, -9]}
  encounters:
    - {name: yard, faction: garrison, from: [-30, 0, -12], to: [30, 6, 12], delay: 0.5s}

population:
  cap: 10
  full_within: 45
  reduced_within: 70
  abstract_within: 100
  sites:
    west: {at: [-24, 0, 3], radius: 3, spawns: {watch: 1}, respawn: 10s}
    east: {at: [24, 0, -3], radius: 3, spawns: {gang: 1}, respawn: 10s}

cast:
  visitor:
    archetype: visitor
    at: [0, 0, 20]
    script: {repeat: forever, do: [{wait: 100s}, {move_to: [0, 0, 128]}, {wait: 10s}, {move_to: [0, 0, 20]}]}

run: {duration: 600s, rate: 20, extras: 24}
